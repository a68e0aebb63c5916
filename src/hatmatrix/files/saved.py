"""The .hatmatrix format, which docs/document-format.md describes."""

import json
from collections.abc import Callable
from dataclasses import asdict, is_dataclass
from itertools import chain
from typing import Any, NamedTuple

from hatmatrix import limits
from hatmatrix.document import Document, Table
from hatmatrix.document.document import MOST_ANSWER_CELLS, Answer, ProblemSeed, Proof
from hatmatrix.document.table import Cells
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import StrPath, check_length, write_bytes
from hatmatrix.files.migration import from_version_1
from hatmatrix.files.saved_cover import is_cover, read_cover
from hatmatrix.files.saved_notation import is_notation
from hatmatrix.files.saved_tasks import tasks_from_json, tasks_to_json
from hatmatrix.notation import Notation
from hatmatrix.syntax import read_number
from hatmatrix.syntax.column_types import ColumnType

VERSION = 2

Columns = tuple[Cells, ...]


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_text_by_name(value: object) -> bool:
    return isinstance(value, dict) and all(map(_is_text, value.values()))


def _is_list_of(kind: type) -> Callable[[object], bool]:
    return lambda value: isinstance(value, list) and set(map(type, value)) <= {kind}


def _are_orders(value: object) -> bool:
    return isinstance(value, dict) and all(map(_is_list_of(str), value.values()))


def _is_answer(value: object) -> bool:
    if not isinstance(value, dict) or not _is_text(value.get("factor", "")):
        return False
    rows = value.get("rows")
    is_grid = isinstance(rows, list) and all(map(_is_list_of(str), rows))
    widths = list(map(len, value["rows"])) if is_grid else []
    return len(set(widths)) == 1 and 0 < sum(widths) <= MOST_ANSWER_CELLS


def _are_answers(value: object) -> bool:
    return isinstance(value, dict) and all(map(_is_answer, value.values()))


def _are_counts(value: object) -> bool:
    return isinstance(value, dict) and all(type(n) is int and n >= 0 for n in value.values())


def _are_types(value: object) -> bool:
    return isinstance(value, dict) and all(name in tuple(ColumnType) for name in value.values())


def _is_problem(value: object) -> bool:
    kinds = {name: type(part) for name, part in value.items()} if isinstance(value, dict) else {}
    return value is None or {"edition": int} | kinds == {"kind": str, "seed": int, "edition": int}


def _is_proof(value: object) -> bool:
    return (
        isinstance(value, dict)
        and _is_text(value.get("goal"))
        and _is_list_of(str)(value.get("lines", []))
        and is_notation(value.get("notation", {}))
    )


def _are_proofs(value: object) -> bool:
    return isinstance(value, list) and len(value) <= limits.PROOFS and all(map(_is_proof, value))


def _are_other_problems(value: Any) -> bool:
    return (
        _is_list_of(dict)(value)
        and len(value) < limits.PROBLEMS
        and not any(each.get("cover") or each.get("other_problems") for each in value)
    )


def _read_proofs(proofs: list[dict[str, Any]]) -> tuple[Proof, ...]:
    return tuple(
        Proof(proof["goal"], tuple(proof.get("lines", ())), Notation(**proof.get("notation", {})))
        for proof in proofs
    )


def _as_it_is(value: Any) -> Any:
    return value


def _read_answers(answers: dict[str, Any]) -> dict[str, Answer]:
    return {
        key: Answer(tuple(map(tuple, answer["rows"])), answer.get("factor", ""))
        for key, answer in answers.items()
    }


class _Field(NamedTuple):
    """An optional field of a Document: the check of its JSON, and what makes its value of that."""

    is_valid: Callable[[object], bool]
    read: Callable[[Any], Any] = _as_it_is


_OPTIONAL_FIELDS = {
    "title": _Field(_is_text),
    "note": _Field(_is_text),
    "weights": _Field(_is_text),
    "ridge": _Field(_is_text),
    "types": _Field(_are_types, lambda types: {k: ColumnType(v) for k, v in types.items()}),
    "baselines": _Field(_is_text_by_name),
    "level_orders": _Field(_are_orders, lambda orders: {k: tuple(v) for k, v in orders.items()}),
    "symbols": _Field(_is_text_by_name),
    "exercise": _Field(lambda value: isinstance(value, bool)),
    "problem": _Field(_is_problem, lambda origin: origin and ProblemSeed(**origin)),
    "notation": _Field(is_notation, lambda choices: Notation(**choices)),
    "calculator": _Field(_is_list_of(str), tuple),
    "proofs": _Field(_are_proofs, _read_proofs),
    "answers": _Field(_are_answers, _read_answers),
    "hints_used": _Field(_are_counts),
    "cover": _Field(is_cover, read_cover),
}
"""Under the names of the Document's attributes. A file that lacks one gets the default."""


def save(document: Document, path: StrPath) -> None:
    data = encode(document)
    # A file that could not be opened again must not take the place of one that can.
    check_length(len(data))
    write_bytes(path, data)


def encode_rows(columns: Columns) -> str:
    # JSON escapes the line breaks in text, so these replacements touch only the separators.
    text = _json(list(zip(*columns, strict=True)), ",\n")[1:-1]
    return "    " + text.replace(',\n"', ', "').replace("\n", "\n    ")


def encode(document: Document, encode_block: Callable[[Columns], str] = encode_rows) -> bytes:
    """One field on each line, then one row on each line. `encode_block` may be a cached one."""
    table = document.table
    fields = {
        "format": "hatmatrix",
        "version": VERSION,
        **{name: getattr(document, name) for name in _OPTIONAL_FIELDS},
        "tasks": tasks_to_json(document.tasks, document.notation),
        "formula": document.formula,
        "columns": table.names,
        "switched_off": [row + 1 for row in table.switched_off],
    }
    lines = [f'  "{name}": {_json(value)},\n' for name, value in fields.items()]
    if document.other_problems:
        others = b",\n".join(encode(each).rstrip() for each in document.other_problems).decode()
        indented = others.replace("\n", "\n    ")
        lines.append(f'  "other_problems": [\n    {indented}\n  ],\n')
    rows = ",\n".join(encode_block(block.columns) for block in table.blocks)
    text = "{\n" + "".join(lines) + '  "rows": [\n' + rows + "\n  ]\n}\n"
    # Half of a surrogate pair becomes JSON's own escape for it.
    return text.encode("utf-8", "backslashreplace")


def decode(data: bytes, name: str) -> Document:
    """`name` is what messages call the file."""
    damaged = f"{quoted(name)} is damaged, or is not a Hat Matrix document."
    try:
        fields = json.loads(data)
    except json.JSONDecodeError as error:
        raise UserError(f"{damaged} Line {error.lineno} cannot be read.") from None
    except (ValueError, RecursionError):
        raise UserError(damaged) from None
    if not isinstance(fields, dict) or fields.get("format") != "hatmatrix":
        raise UserError(damaged)
    version = fields.get("version")
    if type(version) is int and version > VERSION:
        raise UserError(f"{quoted(name)} needs a newer version of Hat Matrix than this one.")
    try:
        return _document(fields)
    except UserError as error:
        raise UserError(f"{quoted(name)} is damaged. {error}") from None


def _json(value: object, comma: str = ", ") -> str:
    return json.dumps(value, ensure_ascii=False, separators=(comma, ": "), default=_as_object)


def _as_object(value: Any) -> dict[str, Any]:
    """A dataclass or a mapping, wherever it stands in a field."""
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else dict(value)


def _document(fields: dict[str, Any]) -> Document:
    def field(name: str, is_valid: Callable[[object], bool], default: object = None) -> Any:
        value = fields.get(name, default)
        if not is_valid(value):
            raise UserError(f"Its “{name}” is {'not valid' if name in fields else 'missing'}.")
        return value

    version = field("version", lambda number: type(number) is int and number >= 1)
    table = _table(
        field("columns", _is_list_of(str)),
        field("rows", _is_list_of(list)),
        field("switched_off", _is_list_of(int), []),
    )
    optional = {
        name: read(field(name, is_valid))
        for name, (is_valid, read) in _OPTIONAL_FIELDS.items()
        if name in fields
    }
    tasks = tasks_from_json(fields.get("tasks", []), optional.get("notation", Notation()))
    others = tuple(map(_document, field("other_problems", _are_other_problems, [])))
    formula = field("formula", _is_text)
    document = Document(table, formula, tasks=tasks, other_problems=others, **optional)
    is_in_place = 0 <= document.cover.position <= len(others) if document.cover else not others
    if not is_in_place:
        raise UserError("Its “cover” does not match its problems.")
    for value in document.symbols.values():
        read_number(value)
    if version == 1:
        document = from_version_1(document)
    document.read(document.formula)
    document.read_weights()
    document.read_ridge()
    return document


def _table(names: list[str], rows: list[list[Any]], switched_off: list[int]) -> Table:
    Table(tuple(names))
    if set(map(len, rows)) - {len(names)} or set(map(type, chain.from_iterable(rows))) - {str}:
        is_texts = _is_list_of(str)
        row = next(i for i, row in enumerate(rows) if len(row) != len(names) or not is_texts(row))
        raise UserError(f"Row {row + 1} does not hold one text in quotes for each column.")
    if not all(1 <= row <= len(rows) for row in switched_off):
        raise UserError("A row that is switched off does not exist.")
    columns = {name: [row[j] for row in rows] for j, name in enumerate(names)}
    return Table.of(columns, (row - 1 for row in switched_off))
