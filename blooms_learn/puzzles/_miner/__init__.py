"""Finding new puzzles. The stages are play, find, prove, tidy, tag and collect; `_pipeline` joins them."""
