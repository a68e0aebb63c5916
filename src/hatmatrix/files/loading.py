"""From anything that holds data to a document."""

import os
from collections.abc import Mapping
from dataclasses import field, replace
from pathlib import Path

from hatmatrix.document import Document, default_formula, weighting
from hatmatrix.document.edits import set_formula, set_response
from hatmatrix.document.locking import check_lock
from hatmatrix.errors import UserError, quoted
from hatmatrix.files import importing
from hatmatrix.files.disk import SUFFIX, check_length, read_bytes
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.names import place_named
from hatmatrix.files.importing.options import Ambiguous, Options
from hatmatrix.records import record
from hatmatrix.syntax import Name, names_in
from hatmatrix.syntax.column_types import ColumnType


@record
class Request:
    """A data file or pasted text, and how it is to be read."""

    source: Path | str
    formula: str | None = None
    options: Options = field(default_factory=Options)
    symbols: Mapping[str, str] | None = None


@record
class Loaded:
    """A document, with where it came from and what was guessed on the way."""

    document: Document
    path: Path | None = None
    """The saved document that this came from, which Save overwrites. Never a data file."""

    notices: tuple[str, ...] = ()
    response_taken: str | None = None
    """Which column became the response, in words, if that was a guess."""

    request: Request | None = None
    """What reads the data file again."""

    questions: tuple[Ambiguous, ...] = ()
    """Those that did not stop the import, but are worth asking of a user who is at hand."""


@record
class Pasted:
    """Columns of cells from the clipboard."""

    names: tuple[str, ...] | None
    """None when the text has no header row."""

    columns: list[list[str]]
    notices: tuple[str, ...] = ()
    types: Mapping[int, ColumnType] = field(default_factory=dict)
    """By place, those that the cells would not show by themselves."""

    is_bare_system: bool = False
    """Whether it is A and b, with b last."""


def load(
    data: object,
    formula: str | None = None,
    options: Options | None = None,
    symbols: Mapping[str, str] | None = None,
) -> Loaded:
    """Read a path, a mapping of columns, a data frame, a Document or a Loaded.

    `symbols` has the values of letters. Raises Ambiguous for a file that needs `options`.
    """
    context = ImportContext(options or Options())
    if isinstance(data, str | os.PathLike):
        path = Path(os.path.expanduser(data))  # noqa: PTH111 (Path's own raises for an unknown user)
        return load_file(path, read_bytes(path), context, formula, symbols)
    if isinstance(data, Loaded):
        return _restated(data, formula, context.options, symbols)
    if not isinstance(data, Document):
        table, baselines = importing.read_object(data)
        types = dict.fromkeys(baselines, ColumnType.CATEGORY)
        model = default_formula(table, types) if formula is None else formula
        data = Document(table, model, baselines, types=types)
    return _restated(Loaded(data), formula, context.options, symbols)


def weighted(loaded: Loaded, weights: object, ridge: object, is_guess: bool) -> Loaded:
    """With weights and λ, where they are not None. Weights are text, or a number for each row.

    `is_guess` says that no formula was given, so that a column of weights is kept out of the model.
    """
    document, taken = loaded.document, loaded.response_taken
    if isinstance(weights, str):
        document = weighting.set_weights(document, weights)
        if is_guess and loaded.path is None:
            document = weighting.without_weights_in_model(document)
            taken = taken and names_in(document.model.response)[0]
    elif weights is not None:
        cells = importing.read_object({"weights": weights})[0].column(0)
        document = weighting.add_weights_column(document, cells)
    if ridge is not None:
        document = weighting.set_ridge(document, str(ridge))
    check_lock(loaded.document, document)
    return replace(loaded, document=document, response_taken=taken)


def load_file(
    path: Path,
    content: bytes,
    context: ImportContext,
    formula: str | None = None,
    symbols: Mapping[str, str] | None = None,
) -> Loaded:
    """As `load`, leaving in `context` the source, the part that was taken, and open questions."""
    is_document = path.suffix.lower() == SUFFIX
    if is_document or b'"format": "hatmatrix"' in content[:100]:
        from hatmatrix.files.saved import decode

        loaded = Loaded(decode(content, path.name), path.absolute() if is_document else None)
        return _restated(loaded, formula, context.options, symbols)
    try:
        importing.read_file_source(content, path, context)
        found = importing.find_table(context)
        if not found.columns:
            raise UserError("It holds no data.")
    except Ambiguous:
        raise
    except UserError as error:
        raise UserError(f"{quoted(path.name)} cannot be read. {error}") from None
    document = replace(
        importing.build_document(found, formula, symbols or {}, context), title=path.stem
    )
    return Loaded(
        document,
        notices=tuple(context.notices),
        response_taken=context.response_taken,
        request=Request(path.absolute(), formula, context.options, symbols),
        questions=tuple(context.questions),
    )


def read_clipboard(text: str, options: Options | None = None) -> Pasted:
    """Read as a file is, but cells copied from a grid keep their shape. Raises Ambiguous."""
    return read_pasted_text(text, ImportContext(options or Options(), pasted=True))


def read_pasted_text(text: str, context: ImportContext) -> Pasted:
    """As `read_clipboard`, leaving in `context` the source and the part that was taken."""
    check_length(len(text))
    importing.read_text_source(text, context)
    found = importing.find_table(context)
    names = importing.name_columns(found, None, context)[: len(found.columns)]
    typed = importing.type_columns(names, found, context)
    for doubt in context.doubts.values():
        raise doubt
    return Pasted(
        None if found.headings is None else tuple(names),
        list(map(list, typed.cells.values())),
        tuple(context.notices),
        {names.index(name): stated for name, stated in typed.types.items()},
        context.source.is_bare_system,
    )


def _restated(
    loaded: Loaded, formula: str | None, options: Options, symbols: Mapping[str, str] | None
) -> Loaded:
    """With those options that also apply to a table which is already read."""
    document = loaded.document
    if symbols or options.types:
        types = {**document.types, **importing.stated_types(document.table.names, options)}
        document = replace(document, symbols={**document.symbols, **(symbols or {})}, types=types)
    if formula is not None:
        document, loaded = set_formula(document, formula), replace(loaded, response_taken=None)
    elif options.response:
        names = document.table.names
        document = set_response(document, Name(names[place_named(options.response, names)]))
    check_lock(loaded.document, document)
    return loaded if document is loaded.document else replace(loaded, document=document)
