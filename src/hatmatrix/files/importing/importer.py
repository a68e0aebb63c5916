"""The stages in their order, from a source to named and typed columns, and to a document."""

import re
from collections.abc import Mapping, Sequence

from hatmatrix.document import Document, Table, default_formula
from hatmatrix.document.default_model import apparent_type
from hatmatrix.document.edits import set_formula, switch_intercept
from hatmatrix.errors import quoted
from hatmatrix.files.importing.columns import type_columns
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.finding.table import FoundTable
from hatmatrix.files.importing.names import default_names, distinct_names, place_named, r_names
from hatmatrix.files.importing.options import Ambiguous, ImportChoice
from hatmatrix.lazy import regex
from hatmatrix.notation import listed
from hatmatrix.syntax import Call, names_in
from hatmatrix.syntax.cells import is_missing
from hatmatrix.syntax.column_types import ColumnType
from hatmatrix.syntax.tree import Function

_WORDS = ColumnType.CATEGORY
_FACTORS = (Function.FACTOR, Function.AS_FACTOR)
_WORD = re.compile(r"(?!pi$)[^\W\d_][\w .,-]+")
_R_NAME = regex(r"(?<![\w.])V[1-9][0-9]*(?![\w.])")


def name_columns(found: FoundTable, formula: str | None, context: ImportContext) -> list[str]:
    """With no header, the response is y, unless the formula uses R's V1 and V2."""
    width, response = len(found.columns), context.options.response
    if found.headings is not None:
        return distinct_names(found.headings)
    if formula and _R_NAME.search(formula):
        return r_names(width)
    return default_names(width, place_named(response, default_names(width)) if response else None)


def build_document(
    found: FoundTable, formula: str | None, symbols: Mapping[str, str], context: ImportContext
) -> Document:
    """Raises Ambiguous if the model uses a column that is in doubt."""
    names = name_columns(found, formula, context)
    stated = context.options.response
    response = None
    if stated:
        response = (
            "y" if found.headings is None and "y" in names else names[place_named(stated, names)]
        )
    elif context.source.is_bare_system:
        response = names[-1]
    left_side = re.findall(r"[\w.]+", (formula or "").rpartition("~")[0])
    typed = type_columns(names, found, context, {*left_side, response or "y"}, symbols)
    table = Table.of(typed.cells, found.switched_off)
    for name, cells in typed.cells.items():
        if _is_one_word(cells) and cells[0] not in symbols:
            typed.types.setdefault(name, _WORDS)
    places = zip(names, found.places, strict=False)
    hidden = [name for name, j in places if j in context.source.hidden_columns]
    document = Document(table, "", {}, symbols, types=typed.types, level_orders=typed.level_orders)
    if formula is None:
        # With no header, y is only the last column's name, and that may hold words.
        words = [n for n in names[-1:] if apparent_type(table, n, typed.types.get(n)) is _WORDS]
        unused = hidden + (words if found.headings is None else [])
        document = set_formula(document, default_formula(table, typed.types, response, unused))
        document = switch_intercept(document, not context.source.is_bare_system)
    else:
        document = set_formula(document, formula)
    _ask_about_columns_in_use(document, context)
    if found.headings is None:
        context.notices.append(f"There is no header, so the columns are named {listed(names)}.")
    if formula is None:
        _tell_model(document, found, hidden, context)
    return document


def _is_one_word(cells: Sequence[str]) -> bool:
    """Such as the one section of a gradebook, which is not a column of mistyped numbers."""
    is_word = len(cells) > 1 and _WORD.fullmatch(cells[0]) and not is_missing(cells[0])
    return bool(is_word) and cells.count(cells[0]) == len(cells)


def _ask_about_columns_in_use(document: Document, context: ImportContext) -> None:
    """Under factor(), the cells' own text does as well as any reading of it."""
    model = document.model
    for node in (model.response, *model.variables, *model.offsets):
        is_factor = isinstance(node, Call) and node.function in _FACTORS
        for name in () if is_factor else names_in(node):
            if name in context.doubts:
                raise context.doubts[name]
    context.questions += context.doubts.values()


def _tell_model(
    document: Document,
    found: FoundTable,
    hidden: list[str],
    context: ImportContext,
) -> None:
    names, (response,) = document.table.names, names_in(document.model.response)
    if hidden:
        context.notices.append(
            f"Hidden, and so not in the model: {listed(list(map(quoted, hidden)))}."
        )
    if context.source.is_bare_system:
        context.notices.append("It is read as a bare system, with no column of ones added.")
    elif context.options.response or len(names) == 1:
        return
    elif found.headings is None:
        place = names.index(response)
        is_last = response == names[-1]
        context.response_taken = "the last column" if is_last else f"column {place + 1}"
        context.questions.append(_which_response(found, place))
    elif response not in ("y", "Y"):
        context.response_taken = f"the column {quoted(response)}"


def _which_response(found: FoundTable, suggested: int) -> Ambiguous:
    choices = [
        ImportChoice(
            str(j + 1), f"Column {j + 1}: {', '.join(cell.strip()[:20] for cell in cells[:4])}, …"
        )
        for j, cells in enumerate(found.columns)
    ]
    cause = "The file has no header. Which column is the response?"
    return Ambiguous(cause, "response", choices, suggested)
