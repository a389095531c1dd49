"""The atlas of eye shapes, and fighting over one of them."""
