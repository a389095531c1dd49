"""Eyes, living stones, and the atlas of eye shapes."""
