"""A problem's picture, which holds the data and the student's own answers, and nothing more."""
