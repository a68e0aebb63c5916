"""Each student's own numbers for a problem."""
