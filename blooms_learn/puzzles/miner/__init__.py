"""Finding new puzzles. The stages are play, find, prove, tidy, tag and collect; `pipeline` joins them."""
