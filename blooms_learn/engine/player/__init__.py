"""The computer opponent, and the estimates that it plays by."""
