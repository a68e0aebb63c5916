"""What each name in a formula or a cell refers to."""

import unicodedata
from collections.abc import Callable, Collection
from dataclasses import replace

from hatmatrix.errors import TextError, quoted
from hatmatrix.lazy import regex
from hatmatrix.syntax.calls import truth
from hatmatrix.syntax.parser import raised
from hatmatrix.syntax.tree import (
    SUPERSCRIPTS,
    Binary,
    Bracket,
    Constant,
    Name,
    Node,
    Operator,
    Parameter,
    backticked,
    rewrite,
)

_PI = ("pi", "π", "np.pi", "math.pi")
_RAISED = regex(rf"(.*?[^{SUPERSCRIPTS}])([{SUPERSCRIPTS}]+)")


def resolve_names(tree: Node, columns: tuple[str, ...], symbols: Collection[str] = ()) -> Node:
    """Give every name of a formula the spelling of its column. Failing that, it is a symbol."""

    def meaning(node: Name) -> Node | None:
        if node.name in columns:
            return node
        matches = [name for name in columns if _fold(name) == _fold(node.name)]
        if len(matches) > 1:
            options = " or ".join(map(backticked, matches))
            raise TextError(f"{quoted(node.name)} could mean {options}.", node.at)
        if matches:
            return Name(matches[0], at=node.at)
        if node.name in symbols:
            return Parameter(node.name, at=node.at)
        return Constant(at=node.at) if node.name in _PI else truth(node)

    def unknown(node: Name) -> Node:
        advice = _nearest_column(node.name, columns)
        if len(node.name) == 1:
            advice += " To use a letter as a symbol, give it a value."
        raise TextError(f"There is no column named {quoted(node.name)}. {advice}", node.at)

    return _resolved(tree, meaning, unknown)


def resolve_cell(tree: Node, symbols: Collection[str]) -> Node:
    """With π recognised, and a² as a power."""

    def meaning(node: Name) -> Node | None:
        if node.name in symbols:
            return node
        return Constant(at=node.at) if node.name.lower() in _PI else None

    return _resolved(tree, meaning, lambda node: node)


def _resolved(
    tree: Node, meaning: Callable[[Name], Node | None], unknown: Callable[[Name], Node]
) -> Node:
    """m² is a name if something has that name, and otherwise the square of m."""

    def resolve(node: Node) -> Node:
        match node:
            case Name(name):
                if found := meaning(node):
                    return found
                if power := _RAISED.fullmatch(name):
                    base = resolve(Name(power[1], at=node.at))
                    return raised(base, power[2], node.at + power.start(2))
                return unknown(node)
            case Binary(Operator.POWER, Binary() as base):
                return replace(node, left=Bracket(base))
        return node

    return rewrite(tree, resolve)


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _nearest_column(name: str, columns: tuple[str, ...]) -> str:
    from difflib import get_close_matches

    folded = {_fold(column)[:100]: column for column in columns}
    wanted = _fold(name)[:100]
    close = get_close_matches(wanted, folded, n=1) or [key for key in folded if wanted in key]
    if close:
        return f"Did you mean {backticked(folded[close[0]])}?"
    more = ", …" if len(columns) > 8 else "."
    return f"The columns are {', '.join(map(backticked, columns[:8]))}{more}"
