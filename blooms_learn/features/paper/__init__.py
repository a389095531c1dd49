"""Things to print: boards to play on, worksheets and their keys."""
