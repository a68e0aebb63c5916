"""Each kind of file as rows of cells, with nothing left out yet."""
