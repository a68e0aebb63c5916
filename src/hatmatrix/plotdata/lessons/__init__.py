"""The pictures that belong to single lessons."""
