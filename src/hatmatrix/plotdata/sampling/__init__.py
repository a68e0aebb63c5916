"""The pictures of a simulation."""
