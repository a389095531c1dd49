"""The teacher's panels."""
