"""A live class: the teacher asks from the demonstration board, and every pupil answers on a board of their own."""
