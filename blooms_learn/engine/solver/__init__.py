"""Goals, and the searches that prove which turns meet them."""
