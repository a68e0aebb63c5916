"""The sum of squares as a bowl over two coefficients."""
