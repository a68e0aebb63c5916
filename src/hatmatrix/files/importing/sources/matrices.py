"""Matrices and vectors as R, MATLAB, numpy and LaTeX write them. They are split up, never run."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from hatmatrix import limits
from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError
from hatmatrix.files.importing.number_formats import is_value
from hatmatrix.files.importing.source import Row
from hatmatrix.files.importing.sources.cell_matrix import (
    CellMatrix,
    NotAMatrix,
    rectangle,
    side_by_side,
    stacked,
    transpose,
)
from hatmatrix.files.importing.sources.latex_tables import environments
from hatmatrix.files.importing.sources.sequences import read_run
from hatmatrix.lazy import regex
from hatmatrix.progress import checkpoint
from hatmatrix.syntax.cells import is_missing

_CALLS = (
    r"c|t|cbind|rbind|data\.frame|data\.table|tibble|tribble|list|structure|rep|(?:as\.)?factor"
    r"|tensor|dict|(?:\w+\.)?(?:array|[mM]atrix|DataFrame|Series)"
)
_NAME = r"([^\W\d][\w.]*+|`[^`]*`) *(?:=|<-)\s*"
_SETTINGS = ("class", "row.names", "dtype", "device", "requires_grad", "index", "name")
"""Arguments that change no value."""

_KEY = regex(r"""["']([^"'\n]+)["'] *[:=]\s*""")
_PROMPT = regex(
    r"^(?:>{1,3} |\.\.\. (?= *\[)|[#%] .*|import .*|from \w+ import .*|library\(.*)| [#%] .*",
    re.MULTILINE,
)
_PRINTED = regex(r"^(\w+) =\s*\n((?: *[-0-9.][-+0-9.e/ \t]*(?:\n|\Z))+)", re.MULTILINE)
"""A matrix as MATLAB prints it."""

_ECHO = regex(r"^>> .*", re.MULTILINE)
_USING_DATA = regex(
    r"(?:[\w.]+ *(?:=|<-) *)?(?:\w+ *\\ *\w+"
    r"|(?:\w+\.)*(?:lstsq|solve|polyfit|lm|summary|plot|scatter|abline|print|cor|head)\(.*)",
    re.DOTALL,
)
"""A statement that makes no data."""

_RUN = r"(?:[-0-9.]+:[-0-9.:]+\s*[;\n]|[\w.]*(?:seq|range|linspace)\()"
_START = regex(rf"\s*(?:{_NAME})?(?:(?:{_CALLS})\(|[\[{{]|\([^()\n]*,)|\s*{_NAME}{_RUN}")
_LITERAL = regex(rf"(?:({_CALLS})\(|[\[{{(])(.*)[\]}})]('|\.T|\^T|ᵀ)?", re.DOTALL)


def read_matrices(text: str) -> tuple[list[Row], bool] | None:
    """The rows, below a header if the parts have names, and whether they are a bare system.

    None for text that is no such thing.
    """
    text = _bracketed(text) if len(text) < 100_000 else text
    try:
        if "\\begin{" in text[:5000]:
            parts = list(_latex_parts(text))
        elif _START.match(_PROMPT.sub("", text[:5000])):
            parts = _code_parts(_PROMPT.sub("", text))
        else:
            return None
        if not parts:
            return None
        system = _as_system(parts)
        parts = system or parts
        name, matrix = parts[0]
        if len(parts) > 1 and not any(name for name, _ in parts) and "\\begin{" not in text:
            matrix = stacked([part for _, part in parts])
        elif len(parts) > 1 or (len(matrix.rows) == 1 or (name and len(matrix.rows[0]) == 1)):
            matrix = side_by_side(parts)
    except NotAMatrix:
        if re.match(rf"\s*{_NAME}(?:(?:{_CALLS})\(|\[)", _PROMPT.sub("", text[:5000])):
            raise UserError(
                "Code is never run, so only lists of plain numbers can be read."
            ) from None
        return None
    return [matrix.names, *matrix.rows] if matrix.names else matrix.rows, system is not None


def _as_system(parts: list[tuple[str, CellMatrix]]) -> list[tuple[str, CellMatrix]] | None:
    """A and b, in that order. X and y are a system too if X has its own column of ones."""
    if len(parts) != 2:
        return None
    for (name, matrix), (side, vector) in (parts, parts[::-1]):
        if 1 not in (len(vector.rows), len(vector.rows[0])) or not name[:1].isupper():
            continue
        has_ones = len(matrix.rows) > 1 and ("1",) * len(matrix.rows) in transpose(matrix).rows
        if side == "b" or has_ones or (name == "A" and side.islower()):
            return [(name, matrix), (side, vector)]
    return None


def _bracketed(text: str) -> str:
    """Put back the brackets that are left out of “1 2; 3 4”, “1 & 2 \\\\ 3 & 4” and “x = 1, 2”."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if re.search(r"[0-9}] *&", text) and "\\\\" in text and "\\begin{" not in text:
        return rf"\begin{{matrix}}{text}"
    if len(lines) == 1 and re.fullmatch(
        r"[-0-9./]++(?:,? ++[-0-9./]++)++ *;[-0-9./,; ]+", lines[0]
    ):
        return f"[{text}]"
    if len(_PRINTED.findall(text)) > 1 and not _PRINTED.sub("", _ECHO.sub("", text)).strip():
        return "\n".join(f"{name} = [{rows.strip()}]" for name, rows in _PRINTED.findall(text))
    lists = [
        re.fullmatch(r"(\w+) *[=:] *([-0-9./]++(?:,? ++[-0-9./]++|,[-0-9./]++){2,})", line)
        for line in lines
    ]
    if lists and all(lists):
        return "\n".join(f"{found[1]} = [{found[2]}]" for found in lists if found)
    return text


def _code_parts(text: str) -> list[tuple[str, CellMatrix]]:
    pieces = filterfalse(_USING_DATA.fullmatch, _pieces(text.replace("...\n", " "), r"[;,\n]"))
    parts, cells = [], 0
    for name, value in map(_named, pieces):
        parts.append((name, _matrix(value)))
        cells += sum(map(len, parts[-1][1].rows))
        _check_entries(cells)
    return parts


def _check_entries(count: int) -> None:
    if count > 3 * limits.ROWS:
        raise UserError("This matrix is too large to read. Save it as a CSV file.")


def _named(text: str) -> tuple[str, str]:
    name = re.match(_NAME, text) or _KEY.match(text)
    return (name[1].strip("`"), text[name.end() :]) if name else ("", text)


def _pieces(text: str, separator: str) -> list[str]:
    """Split outside brackets and quotes."""
    pieces: list[str] = []
    depth = start = 0
    marks = re.finditer(
        rf""""[^"\n]*"|(?<![\w)\]])'[^'\n]*'|([(\[{{])|([)\]}}])|({separator})""", text
    )
    for count, mark in enumerate(marks):
        if count % 5000 == 0:
            checkpoint()
        depth += bool(mark[1]) - bool(mark[2])
        if depth > limits.BRACKET_DEPTH:
            raise UserError(f"Brackets can be at most {limits.BRACKET_DEPTH} deep.")
        _check_entries(count)
        if mark[3] and not depth:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    if depth:
        raise NotAMatrix
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def _matrix(text: str) -> CellMatrix:
    if run := read_run(re.sub(r"^\((.*)\)'$", r"\1", text)):
        return CellMatrix([run])
    literal = _LITERAL.fullmatch(re.sub(r"\.reshape\(\(?-1, *1\)\)?$", "", text))
    if not literal or is_value(text):
        raise NotAMatrix
    function, inside, transposed = literal.groups()
    matrix = _call(function, inside) if function and function != "c" else _bracket(inside)
    if not matrix.rows:
        raise NotAMatrix
    return transpose(matrix) if transposed else matrix


def _bracket(inside: str) -> CellMatrix:
    """A dictionary of lists, a list of lists, MATLAB's rows, or one list."""
    if _KEY.match(inside.lstrip()):
        return _call("dict", inside)
    if re.match(r"\s*(?:[\[{]|\([^()]*,)", inside):
        return stacked([_matrix(piece) for piece in _pieces(inside, r"[,;\s]")])
    lines = _pieces(inside, r"[;\n]")
    rows: list[Row] = [_entries(line) for line in lines]
    # A long list is broken after a comma, or wherever its line is full.
    is_wrapped = any(line.endswith(",") for line in lines[:-1]) or (
        len(set(map(len, rows))) > 1 and len(lines[0]) > 60
    )
    if is_wrapped and ";" not in inside:
        return CellMatrix([[entry for row in rows for entry in row]])
    return rectangle(rows)


def _entries(line: str) -> list[str]:
    entries = _pieces(line, ",")
    if len(entries) == 1:
        entries = _pieces(re.sub(r"(?<=\S) ([-+*/]) (?=\S)", r"\1", entries[0]), r"\s")
    cells: list[str] = []
    for entry in entries:
        cells += _matrix(entry).rows[0] if entry.startswith(("rep(", "c(")) else _scalars(entry)
        check_size(len(cells), 1)
    return cells


def _scalars(entry: str) -> list[str]:
    if run := read_run(entry):
        return run
    if entry[0] in "\"'":
        return [entry.strip("\"'")]
    if re.search(r"[:=\[\]{}]", entry):
        raise NotAMatrix
    return [re.sub(r"(?<=[0-9])[.L]$", "", entry)]


def _call(function: str, inside: str) -> CellMatrix:
    arguments = [_named(piece) for piece in _pieces(inside, ",")]
    if not arguments:
        raise NotAMatrix
    if function == "tribble":
        names = [value[1:].strip("`") for _, value in arguments if value.startswith("~")]
        entries = [cell for _, value in arguments[len(names) :] for cell in _scalars(value)]
        return CellMatrix(_folded(entries, [("ncol", str(len(names))), ("byrow", "T")]).rows, names)
    if function in ("cbind", "data.frame", "data.table", "tibble", "list", "dict"):
        arguments = [(n, v) for n, v in arguments if n not in ("stringsAsFactors", "check.names")]
        return side_by_side([(name, _operand(value)) for name, value in arguments])
    if function == "rbind":
        return stacked([_operand(value) for _, value in arguments])
    matrix = _operand(arguments[0][1])
    if function == "matrix" and len(arguments) > 1 and len(matrix.rows) == 1:
        return _folded(matrix.rows[0], arguments[1:])
    if function == "rep":
        return CellMatrix([_repeated(matrix.rows[0], arguments[1:])])
    if any(name not in _SETTINGS for name, _ in arguments[1:] if name):
        raise NotAMatrix
    return transpose(matrix) if function == "t" else matrix


def _repeated(entries: Row, arguments: list[tuple[str, str]]) -> Row:
    """R's rep(entries, times, each)."""
    counts = {name or "times": value for name, value in arguments}
    if counts.keys() - {"times", "each"} or not all(
        re.fullmatch("[0-9]{1,9}", n) for n in counts.values()
    ):
        raise NotAMatrix
    times, each = (int(counts.get(key, 1)) for key in ("times", "each"))
    check_size(len(entries) * max(times, 1) * max(each, 1), 1)
    return [entry for entry in entries for _ in range(each)] * times


def _operand(text: str) -> CellMatrix:
    if _LITERAL.fullmatch(text) and not is_value(text):
        return _matrix(text)
    cells = _scalars(text) if text else []
    if not cells or not (text[0] in "\"'" or all(is_value(c) or is_missing(c) for c in cells)):
        raise NotAMatrix
    return CellMatrix([cells])


def _folded(entries: Row, arguments: list[tuple[str, str]]) -> CellMatrix:
    """R's matrix(entries, nrow, ncol, byrow), which fills columns first."""
    given = {
        key: value
        for name, value in arguments
        for key in ("nrow", "ncol", "byrow")
        if name and key.startswith(name)
    }
    free = (key for key in ("nrow", "ncol", "byrow") if key not in given)
    given |= dict(zip(free, (value for name, value in arguments if not name), strict=False))
    sizes = [given.get(key, "0") for key in ("nrow", "ncol")]
    if not all(re.fullmatch("[0-9]{1,9}", size) for size in sizes):
        raise NotAMatrix
    height, width = map(int, sizes)
    height = height or len(entries) // (width or 1)
    width = width or len(entries) // (height or 1)
    if height * width != len(entries):
        raise UserError(f"The matrix has {len(entries)} entries, which do not fill its rows.")
    if given.get("byrow") in ("TRUE", "T", "1"):
        return CellMatrix([entries[i * width : (i + 1) * width] for i in range(height)])
    return CellMatrix([entries[i::height] for i in range(height)])


def _latex_parts(text: str) -> Iterator[tuple[str, CellMatrix]]:
    for name, rows, is_transposed in environments(text):
        yield name, transpose(rectangle(rows)) if is_transposed else rectangle(rows)
