"""The edits that choose what is minimised: the rows' weights, and ridge's penalty."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from hatmatrix.document import edits
from hatmatrix.document.default_model import default_formula
from hatmatrix.document.document import Document
from hatmatrix.errors import UserError
from hatmatrix.syntax import Name, names_in
from hatmatrix.syntax.tree import backticked


def set_weights(document: Document, text: str) -> Document:
    """A column, or arithmetic on columns. Blank takes the weights away."""
    text = text.strip()
    document = replace(document, weights=backticked(text) if text in document.table.names else text)
    document.read_weights()
    return document


def set_ridge(document: Document, text: str) -> Document:
    """λ as typed. Blank takes the penalty away."""
    document = replace(document, ridge=text.strip())
    document.read_ridge()
    return document


def add_weights_column(document: Document, cells: Sequence[str]) -> Document:
    """Weights that are not in the table get a column of their own."""
    table = document.table
    if len(cells) != table.row_count:
        raise UserError(f"There are {len(cells):,} weights for {table.row_count:,} rows.")
    names = (f"weights{k or ''}" for k in count())
    name, place = next(name for name in names if name not in table.names), len(table.names)
    document = edits.rename_column(edits.insert_column(document, place), place, name)
    return set_weights(replace(document, table=document.table.write(0, place, cells)), name)


def without_weights_in_model(document: Document) -> Document:
    """For a model that was only a guess: a column of weights is not one of its variables."""
    weights, table, model = document.read_weights(), document.table, document.model
    if not isinstance(weights, Name) or len(model.sources) < 3:
        return document
    if weights.name not in names_in(model.response):
        return edits.switch_predictor(document, weights.name, on=False)
    rest = table.delete_column(table.names.index(weights.name))
    guess = replace(document, table=rest, formula=default_formula(rest, document.types)).model
    return edits.set_formula(document, str(guess))
