"""The data as points, with the fitted line, curve or plane among them."""
