"""Matrices and tables as LaTeX writes them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hatmatrix.files.importing.number_formats import is_value
from hatmatrix.files.importing.source import Row, collect
from hatmatrix.lazy import regex

_ENVIRONMENT = regex(
    r"\\begin\{(\w?matrix|smallmatrix|array|tabular)\*?\}(.*?)(?:\\end\{\1\*?\}|\Z)"
    r"(\s*(?:\\right.)?\s*(?:\^\{?(?:T|\\top)|'))?",
    re.DOTALL,
)
_LATEX_TO_TEXT = [
    (r"\\(?:[hc]line|toprule|midrule|bottomrule)(?:\{[^{}]*\})?|\\[,;! ]|(?<!\\)\$|~", ""),
    (r"\\(?:text|math)\w*\{([^{}]*)\}", r"\1"),
    (r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)"),
    (r"\\[dt]?frac(?:\{(-?[\w.]+)\}|(\d))(?:\{([\w.]+)\}|(\d))", r"\1\2/\3\4"),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)"),
    (r"\\(?:times|cdot)\b", "*"),
    (r"\\[vcld]?dots", "..."),
    (r"\^\{([^{}]*)\}", r"^(\1)"),
    (r"(?<!\\)_|[{}\\]", ""),
]


class LatexEnvironment(NamedTuple):
    """One matrix or table, with the name that stands before its equals sign, if any."""

    name: str
    rows: list[Row]
    is_transposed: bool


def environments(text: str) -> Iterator[LatexEnvironment]:
    for found in _ENVIRONMENT.finditer(text):
        kind, body, transposed = found.groups()
        if kind in ("array", "tabular"):
            body = re.sub(r"^\s*(?:\[\w\])?\{(?:[^{}]|\{[^{}]*\})*\}", "", body)
        lines = re.split(r"\\\\(?:\[[^\]]*\])?|\\cr\b", body)
        rows = collect((list(map(_from_latex, re.split(r"(?<!\\)&", line))) for line in lines), 100)
        before = _from_latex(text[max(0, found.start() - 40) : found.start()])
        name = re.search(
            r"([^\W\d]\w*) *= *(?:left.)?$", re.sub("vec|bm|boldsymbol|q?quad", " ", before)
        )
        if any(map(any, rows)):
            yield LatexEnvironment(name[1] if name else "", [*filter(any, rows)], bool(transposed))


def _from_latex(cell: str) -> str:
    if not is_value(cell.strip()):
        for pattern, replacement in _LATEX_TO_TEXT:
            cell = re.sub(pattern, replacement, cell)
    return cell.strip()
