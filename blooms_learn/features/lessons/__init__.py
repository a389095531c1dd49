"""Lessons: their steps, the claims that they make, and the games behind their estimates."""
