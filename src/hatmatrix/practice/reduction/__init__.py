"""Row reduction by the student's own moves: reading them, checking them, and what to do next."""
