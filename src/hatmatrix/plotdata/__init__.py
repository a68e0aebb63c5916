"""What each plot draws, as data: a `Picture` of marks, axes and words. Nothing here needs Qt."""
