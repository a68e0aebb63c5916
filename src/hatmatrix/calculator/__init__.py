"""The calculator without its window: what a line shows, its worked steps, and help with typing."""
