"""What only maintainers run. None of it is in the wheel."""
