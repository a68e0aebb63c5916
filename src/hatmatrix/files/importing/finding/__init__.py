"""The first stage: which rows and columns of a source are the table."""
