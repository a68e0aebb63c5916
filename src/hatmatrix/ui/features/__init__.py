"""One folder for each thing that the tutor offers. None imports another."""
