"""From other programs' files, the clipboard and Python's tables to named columns of cells."""
