"""What each plot draws, as numbers. Nothing here needs Qt."""
