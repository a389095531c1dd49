"""The ways to teach, and a term of lesson plans."""
