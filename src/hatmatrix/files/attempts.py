"""One try at reading a file or pasted text, for a user who is at hand to change how."""

from dataclasses import dataclass, replace

from hatmatrix.document import Table
from hatmatrix.document.default_model import apparent_type
from hatmatrix.errors import UserError
from hatmatrix.files.disk import read_bytes
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.names import default_names
from hatmatrix.files.importing.options import Ambiguous
from hatmatrix.files.loading import Loaded, Pasted, Request, load_file, read_pasted_text
from hatmatrix.progress import paced
from hatmatrix.syntax import names_in
from hatmatrix.syntax.column_types import ColumnType

_MOST_QUESTIONS = 10


@dataclass(frozen=True)
class Attempt:
    """What came of a request, and how far its stages got."""

    request: Request
    context: ImportContext
    outcome: Loaded | Pasted | UserError

    @property
    def question(self) -> Ambiguous | None:
        if isinstance(self.outcome, UserError):
            return self.outcome if isinstance(self.outcome, Ambiguous) else None
        return next(iter(self.context.questions), None)


@dataclass(frozen=True)
class Preview:
    """What a request gives, with the suggested answer standing in for any that is still open."""

    attempt: Attempt
    question: Ambiguous | None
    """The first that is open."""

    table: Table | None = None
    types: tuple[ColumnType, ...] = ()
    response: int | None = None


def attempt(request: Request) -> Attempt:
    source = request.source
    context = ImportContext(request.options, pasted=isinstance(source, str))
    try:
        if isinstance(source, str):
            return Attempt(request, context, read_pasted_text(source, context))
        loaded = load_file(source, read_bytes(source), context, request.formula, request.symbols)
        return Attempt(request, context, loaded)
    except UserError as error:
        # The traceback would keep every stage's copy of the data alive.
        return Attempt(request, context, error.with_traceback(None))


def preview(request: Request) -> Preview:
    tried = attempt(request)
    question = tried.question
    for _ in range(_MOST_QUESTIONS):
        if not isinstance(doubt := tried.outcome, Ambiguous):
            break
        options = tried.request.options.answered(doubt.option, doubt.choices[doubt.suggested].value)
        tried = attempt(replace(request, options=options))
    response: int | None
    match tried.outcome:
        case Loaded(document):
            table, stated = document.table, dict(document.types)
            response = table.names.index(names_in(document.model.response)[0])
        case Pasted(names, columns, _, by_place) if columns:
            names = names or tuple(default_names(len(columns)))
            table, response = Table.of(dict(zip(names, columns, strict=True))), None
            stated = {names[place]: found for place, found in by_place.items()}
        case _:
            return Preview(tried, question)
    types = tuple(apparent_type(table, name, stated.get(name)) for name in paced(table.names))
    return Preview(tried, question, table, types, response)
