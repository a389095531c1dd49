"""Finding every message, and keeping the catalogues in step with them."""
