"""The features. To add one, write a folder whose `install` takes a Stage, and list it here."""

from hatmatrix.ui.features import (
    bowl,
    calculator,
    compare,
    derivation,
    diagnostics,
    exporting,
    fit,
    grid,
    hat,
    homework,
    lesson_pictures,
    letters,
    practise,
    projection,
    proofs,
    sampling,
    weighting,
)

FEATURES = (
    *(grid, derivation, calculator, proofs, practise, lesson_pictures),
    *(fit, diagnostics, projection, bowl, hat),
    *(letters, weighting, compare, sampling, exporting, homework),
)
"""In the order of their commands in the menus, and of their panes under each title."""
