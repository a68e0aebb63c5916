"""The scatter plot with its fit."""
