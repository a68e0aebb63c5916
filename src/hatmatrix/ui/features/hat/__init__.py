"""The hat matrix."""
