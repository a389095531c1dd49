"""What a lesson's steps ask and answer, the claims that it makes, and the order of the course."""
