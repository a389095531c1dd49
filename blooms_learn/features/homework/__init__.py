"""Homework: the file that is set, the file that is handed in, and marking the one against the other."""
