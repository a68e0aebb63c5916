"""What holds the features together: the application, the window and the tutor."""
