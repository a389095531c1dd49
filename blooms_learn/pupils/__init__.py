"""Who is here, and what they have done, in order."""
