"""A problem with its parts, and an editor for each form of answer."""
