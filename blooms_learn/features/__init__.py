"""One folder for each thing that a user does. Only its `page` and `panels` know how things are laid out."""
