"""Examples, icons and Typst templates, found with importlib.resources."""
