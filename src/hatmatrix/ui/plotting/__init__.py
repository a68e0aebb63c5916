"""Plots. A pane describes a `Picture` made of marks, and a `Plot` draws it."""
