"""What the engine has proven or estimated, in a learner's words."""
