"""The same fit as a script in R or in Python."""
