"""One way to read what a user gives us, and one store for what we keep."""
