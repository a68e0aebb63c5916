"""The lessons, with the student's numbers."""
