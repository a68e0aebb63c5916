"""Every edit, as a function from a document to a new one. Each keeps the formula readable."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

from hatmatrix.document.document import Document
from hatmatrix.document.table import Table
from hatmatrix.errors import UserError, quoted
from hatmatrix.syntax import Formula, Name, Node, Term, names_in, parse_formula, write
from hatmatrix.syntax.formula import parse_weights
from hatmatrix.syntax.names import resolve_names
from hatmatrix.syntax.tree import Constant, rewrite

_T = TypeVar("_T")


def blank(rows: int, predictors: int, intercept: bool = True) -> Document:
    names = ["x"] if predictors == 1 else [f"x{j + 1}" for j in range(predictors)]
    formula = Formula(Name("y"), tuple((Name(name),) for name in names), intercept)
    return Document(Table.of({name: [""] * rows for name in [*names, "y"]}), str(formula))


def set_cell(document: Document, row: int, column: int, text: str) -> Document:
    if not text and row >= document.table.row_count:
        return document
    return replace(document, table=document.table.write(row, column, [text]))


def set_row(document: Document, row: int, texts: Mapping[str, str]) -> Document:
    """Write cells of one row, by the names of their columns."""
    for name, text in texts.items():
        document = set_cell(document, row, document.table.names.index(name), text)
    return document


def insert_rows(document: Document, row: int, rows: int = 1) -> Document:
    return replace(document, table=document.table.insert_rows(row, rows))


def delete_rows(document: Document, rows: Iterable[int]) -> Document:
    return replace(document, table=document.table.delete_rows(rows))


def switch_rows(document: Document, rows: Iterable[int], on: bool) -> Document:
    return replace(document, table=document.table.switch_rows(rows, on))


def insert_column(document: Document, column: int) -> Document:
    """An empty column, which is not yet in the model. After a1 and a2, it is named a3."""
    table = document.table
    numbered = (re.fullmatch(r"([^\W\d]+)[0-9]+", name) for name in document.model.predictors)
    stem = next((match[1] for match in numbered if match), "x")
    taken = {name.lower() for name in (*table.names, *document.model.symbols)}
    candidates = (f"{stem}{k}" for k in count(2 if stem.lower() in taken else 1))
    name = next(name for name in candidates if name.lower() not in taken)
    return _retabled(document, table.insert_column(column, name), document.model)


def insert_predictor(document: Document, column: int) -> Document:
    document = insert_column(document, column)
    return switch_predictor(document, document.table.names[column], on=True)


def delete_columns(document: Document, columns: Sequence[int]) -> Document:
    for column in sorted(columns, reverse=True):
        document = _delete_column(document, column)
    return document


def _delete_column(document: Document, column: int) -> Document:
    name = document.table.names[column]
    table = document.table.delete_column(column)
    model, weights = _without(document.model, name), document.read_weights()
    if weights and name in names_in(weights):
        document = replace(document, weights="")
    if name in names_in(model.response):
        model = replace(_without(model, table.names[-1]), response=Name(table.names[-1]))
    return _retabled(_rekeyed(document, name, None), table, model)


def arrange_columns(document: Document, first: Sequence[str]) -> Document:
    """The columns with these names, if the table has them, come first and in this order."""
    table = document.table
    names = tuple(dict.fromkeys([*(name for name in first if name in table.names), *table.names]))
    order = list(map(table.names.index, names))
    blocks = (replace(b, columns=tuple(b.columns[j] for j in order)) for b in table.blocks)
    return replace(document, table=replace(table, names=names, blocks=tuple(blocks)))


def rename_column(document: Document, column: int, name: str) -> Document:
    old, name = document.table.names[column], " ".join(name.split())
    table = document.table.rename_column(column, name)
    if name.casefold() in map(str.casefold, document.model.symbols):
        raise UserError(f"The formula uses {quoted(name)} as a symbol. Choose another name.")

    def renamed(side: Node) -> str:
        side = resolve_names(side, document.table.names, document.symbols)
        side = rewrite(side, lambda node: Name(name) if node == Name(old) else node)
        return write(_keeping_pi(side, table))

    formula = " ~ ".join(map(renamed, parse_formula(document.formula)))
    weights = document.weights and renamed(parse_weights(document.weights, document.table.names))
    return replace(_rekeyed(document, old, name), table=table, formula=formula, weights=weights)


def _rekeyed(document: Document, old: str, new: str | None) -> Document:
    """What is stated about a column follows it to its new name, or goes with it."""

    def moved(stated: Mapping[str, _T]) -> dict[str, _T]:
        pairs = ((new if key == old else key, value) for key, value in stated.items())
        return {key: value for key, value in pairs if key is not None}

    return replace(
        document,
        baselines=moved(document.baselines),
        types=moved(document.types),
        level_orders=moved(document.level_orders),
    )


def set_formula(document: Document, text: str) -> Document:
    document.read(text)
    return replace(document, formula=text)


def set_response(document: Document, response: Node) -> Document:
    """A predictor that becomes the response changes places with the old response."""
    old = model = document.model
    for name in names_in(response):
        model = _without(model, name)
    if model.terms != old.terms:
        model = replace(model, terms=(*model.terms, (Name(names_in(old.response)[0]),)))
    return _remodelled(document, replace(model, response=response))


def switch_intercept(document: Document, on: bool) -> Document:
    return _remodelled(document, replace(document.model, intercept=on))


def switch_predictor(document: Document, name: str, on: bool) -> Document:
    """Off removes every term that uses the column. On adds it, in the table's order."""
    model, names = document.model, document.table.names
    if not on:
        return _remodelled(document, _without(model, name))
    if name in names_in(model.response):
        raise UserError("The response cannot also be a predictor. Choose another response first.")
    if (Name(name),) in model.terms:
        return document
    later = names[names.index(name) + 1 :]
    places = (k for k, term in enumerate(model.terms) if names_in(term[0])[0] in later)
    at = next(places, len(model.terms))
    terms = (*model.terms[:at], (Name(name),), *model.terms[at:])
    return _remodelled(document, replace(model, terms=terms))


def switch_term(document: Document, term: Term, on: bool) -> Document:
    model = document.model
    others = tuple(other for other in model.terms if set(other) != set(term))
    return _remodelled(document, replace(model, terms=(*others, term) if on else others))


def replace_variable(document: Document, old: Node, new: Node) -> Document:
    """In every term that has it, or as a new term if none has."""
    model = document.model
    if old not in model.variables:
        return switch_term(document, (new,), on=True)
    terms = (tuple(new if node == old else node for node in term) for term in model.terms)
    return _remodelled(document, replace(model, terms=tuple(terms)))


def set_baseline(document: Document, name: str, level: str) -> Document:
    return replace(document, baselines={**document.baselines, name: level})


def _without(model: Formula, name: str) -> Formula:
    terms = (term for term in model.terms if not any(name in names_in(node) for node in term))
    offsets = tuple(node for node in model.offsets if name not in names_in(node))
    return replace(model, terms=tuple(terms), offsets=offsets)


def _remodelled(document: Document, model: Formula) -> Document:
    return document if model == document.model else _set_model(document, model)


def _retabled(document: Document, table: Table, model: Formula) -> Document:
    """The formula keeps its wording if that still means `model` for the new table."""
    document = replace(document, table=table)
    try:
        unchanged = document.model == model
    except UserError:
        unchanged = False
    return document if unchanged else _set_model(document, model)


def _set_model(document: Document, model: Formula) -> Document:
    table = document.table
    terms = tuple(tuple(_keeping_pi(node, table) for node in term) for term in model.terms)
    offsets = tuple(_keeping_pi(node, table) for node in model.offsets)
    model = Formula(_keeping_pi(model.response, table), terms, model.intercept, offsets)
    return set_formula(document, str(model))


def _keeping_pi(tree: Node, table: Table) -> Node:
    """Beside a column named pi, the constant has to be written π."""
    if "pi" not in map(str.lower, table.names):
        return tree
    return rewrite(tree, lambda node: Name("π") if node == Constant() else node)
