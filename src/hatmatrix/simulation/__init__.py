"""Repeated sampling: X is kept, errors are drawn anew, and each draw is fitted in floats."""
