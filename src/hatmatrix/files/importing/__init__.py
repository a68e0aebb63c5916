"""From other programs' files, the clipboard and Python's tables to named columns of cells.

`sources` turns bytes into rows of cells. Then come three stages: `finding` finds the table among
those rows, `columns` gives each column one type, and the `ImportContext` that they share shows
what was read. A stage that is in doubt raises `Ambiguous`.
"""
