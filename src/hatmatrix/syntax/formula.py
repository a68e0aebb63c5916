"""R's model formulas: from the text to a response and a list of terms."""

import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from hatmatrix import limits
from hatmatrix.errors import TextError, quoted
from hatmatrix.syntax.arithmetic import FUNCTIONS
from hatmatrix.syntax.parser import parse_formula
from hatmatrix.syntax.tree import (
    Binary,
    Bracket,
    Call,
    Constant,
    Dot,
    Name,
    Node,
    Number,
    Unary,
    backticked,
    names_in,
    rewrite,
    walk,
    write,
)

Term = tuple[Node, ...]
"""The variables that are multiplied together: one for a main effect, more for an interaction."""

_Terms = list[frozenset[Node]]
_MOST_TERMS = 4 * limits.TABLE_COLUMNS
_CALLS = ("I", "factor", "mean", *FUNCTIONS)


@dataclass(frozen=True)
class Formula:
    response: Node
    terms: tuple[Term, ...]
    intercept: bool = True

    @property
    def variables(self) -> tuple[Node, ...]:
        """The distinct variables to the right of the ~."""
        return tuple(dict.fromkeys(variable for term in self.terms for variable in term))

    @property
    def predictors(self) -> tuple[str, ...]:
        """The columns of the table that X is built from."""
        return tuple(dict.fromkeys(name for node in self.variables for name in names_in(node)))

    def __str__(self) -> str:
        terms = [":".join(map(write, term)) for term in self.terms]
        right = (terms or ["1"]) if self.intercept else ["0", *terms]
        return f"{write(self.response)} ~ {' + '.join(right)}"


@lru_cache(maxsize=64)
def read_formula(text: str, columns: tuple[str, ...]) -> Formula:
    """The model that `text` describes for a table with these columns. Raises TextError."""
    try:
        left, right = (resolve_names(side, columns) for side in _parse(text, columns))
        while isinstance(left, Bracket):
            left = left.operand
        _check_arithmetic(left)
        if not names_in(left):
            raise TextError("The response, before the ~, must be a column.", left.at)
        expansion = _Expansion(left, columns)
        terms = [term for term in expansion.expand(right) if term != {left}]
    except TextError as error:
        raise error.within(text) from None
    ordered = (sorted(term, key=expansion.order.__getitem__) for term in sorted(terms, key=len))
    return Formula(left, tuple(map(tuple, ordered)), expansion.intercept)


def _parse(text: str, columns: tuple[str, ...]) -> tuple[Node, Node]:
    try:
        return parse_formula(text)
    except TextError as error:
        for name in sorted(columns, key=len, reverse=True):
            if backticked(name) != name and name in text and backticked(name) not in text:
                start = text.index(name)
                if start <= error.position <= start + len(name):
                    reason = f"Put backticks around this name: {backticked(name)}"
                    raise TextError(reason, start) from None
        raise


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def resolve_names(tree: Node, columns: tuple[str, ...]) -> Node:
    """Give every name the spelling of its column."""

    def resolve(node: Node) -> Node:
        if not isinstance(node, Name) or node.name in columns:
            return node
        matches = [name for name in columns if _fold(name) == _fold(node.name)]
        if len(matches) == 1:
            return Name(matches[0], at=node.at)
        if matches:
            options = " or ".join(map(backticked, matches))
            raise TextError(f"{quoted(node.name)} could mean {options}.", node.at)
        if node.name in ("pi", "π"):
            return Constant(at=node.at)
        advice = _nearest_column(node.name, columns)
        raise TextError(f"There is no column named {quoted(node.name)}. {advice}", node.at)

    return rewrite(tree, resolve)


def _nearest_column(name: str, columns: tuple[str, ...]) -> str:
    folded = {_fold(column)[:100]: column for column in columns}
    wanted = _fold(name)[:100]
    close = get_close_matches(wanted, folded, n=1) or [key for key in folded if wanted in key]
    if close:
        return f"Did you mean {backticked(folded[close[0]])}?"
    more = ", …" if len(columns) > 8 else "."
    return f"The columns are {', '.join(map(backticked, columns[:8]))}{more}"


def _check_arithmetic(tree: Node) -> None:
    for node in walk(tree):
        match node:
            case Call(function) if function not in _CALLS:
                known = ", ".join(_CALLS)
                raise TextError(f"{quoted(function)} is not one of the functions {known}.", node.at)
            case Call("factor"):
                raise TextError("factor(…) makes categories, but a number is needed here.", node.at)
            case Call("mean", operand) if not isinstance(operand, Name):
                raise TextError("mean(…) takes the name of one column.", node.at)
            case Dot() | Binary(":"):
                raise TextError("This joins terms, and cannot be used in arithmetic.", node.at)


class _Expansion:
    """Multiplies out the right side of a formula, noting the intercept and the variables' order."""

    def __init__(self, response: Node, columns: tuple[str, ...]) -> None:
        used = names_in(response)
        self.others = [Name(name) for name in columns if name not in used]
        self.order: dict[Node, int] = {response: 0}
        self.intercept = True

    def expand(self, node: Node, adding: bool = True) -> _Terms:
        match node:
            case Number(value) if value in (0, 1):
                self.intercept = (value == 1) == adding
                return []
            case Dot():
                return [self._variable(other) for other in self.others]
            case Bracket(operand) | Unary("+", operand):
                return self.expand(operand, adding)
            case Unary("-", operand):
                self.expand(operand, not adding)
                return []
            case Binary("-", left, right):
                kept, removed = self.expand(left, adding), self.expand(right, not adding)
                return [term for term in kept if term not in removed]
            case Binary("+" | ":" | "*" as operator, left, right):
                a, b = self.expand(left, adding), self.expand(right, adding)
                mains = a + b if operator != ":" else []
                crossed = self._cross(a, b, node) if operator != "+" else []
                return list(dict.fromkeys(mains + crossed))
            case Binary("^", left, Number(power)) if power == int(power) > 0:
                base = terms = self.expand(left, adding)
                if len(base) > 1:
                    for _ in range(min(int(power), len(base)) - 1):
                        terms = self._cross(base, terms, node)
                    return terms
            case Name() | Call() if names_in(node):
                is_factor = isinstance(node, Call) and node.function == "factor"
                _check_arithmetic(node.operand if isinstance(node, Call) and is_factor else node)
                return [self._variable(node)]
        # R would silently read x^2 as x, which no student means.
        if isinstance(node, Binary):
            raise TextError(f"For arithmetic in a model, write I({write(node)}).", node.at)
        raise TextError("A term must use a column. 1 adds the intercept and 0 removes it.", node.at)

    def _variable(self, node: Node) -> frozenset[Node]:
        self.order.setdefault(node, len(self.order))
        return frozenset([node])

    def _cross(self, left: _Terms, right: _Terms, node: Node) -> _Terms:
        if len(left) * len(right) > _MOST_TERMS:
            raise TextError(f"X can have at most {limits.MODEL_COLUMNS} columns.", node.at)
        return list(dict.fromkeys(a | b for a in left for b in right))
