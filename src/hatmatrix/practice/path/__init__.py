"""A student's way through a course's skills: what is learned, and what to do next."""
