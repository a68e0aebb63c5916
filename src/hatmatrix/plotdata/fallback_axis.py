"""A column to plot against when the model has no predictor, as for the best horizontal line."""

from dataclasses import replace

from hatmatrix.exact.matrix import Matrix
from hatmatrix.regression.snapshot import Snapshot, derive
from hatmatrix.syntax import Formula, Name, names_in

_MOST_ROWS = 2000
"""This takes a second fit, which must not slow an edit."""


def spare_column(snapshot: Snapshot, preferred: tuple[str, ...]) -> tuple[str, Matrix] | None:
    """A `preferred` column or the table's only other one, if it has a number in every row used."""
    document, fit = snapshot.document, snapshot.fit
    response = document.model.response
    others = [name for name in document.table.names if name not in names_in(response)]
    names = [name for name in preferred if name in others] or others * (len(others) == 1)
    if not names or fit is None or fit.n > _MOST_ROWS or snapshot.columns.is_text(names[0]):
        return None
    formula = Formula(response, ((Name(names[0]),),))
    beside = derive(replace(document, formula=str(formula)), snapshot).fit
    if beside is None or beside.frame.numbering != fit.frame.numbering:
        return None
    return names[0], beside.design.typed(names[0])
