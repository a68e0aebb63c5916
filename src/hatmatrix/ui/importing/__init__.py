"""Reading a file or the clipboard with the user at hand."""
