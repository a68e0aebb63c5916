"""The window in which handed-in work is marked."""
