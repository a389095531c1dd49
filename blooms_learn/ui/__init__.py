"""The board, one form and one note, and the panels that several features share."""
