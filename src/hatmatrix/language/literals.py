"""What stands between brackets: matrices, indices, norms and groups."""

from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from hatmatrix.language import operators as op
from hatmatrix.language import spelling
from hatmatrix.language.tokens import Lexeme, TokenKind
from hatmatrix.language.tree import Apply, Identifier, Joint, Known, TextRange, Tree, whole

if TYPE_CHECKING:
    from hatmatrix.language.parser import LineParser

_BETWEEN_ENTRIES = (",", "&", "|")
_BETWEEN_ROWS = (";", spelling.NEW_ROW)
_INDEX_LETTERS = "ijklmnprt"
_OTHER_NORMS = {"1": op.ONE_NORM, "∞": op.MAX_NORM}


def matrix(parser: "LineParser") -> Tree:
    """[1 2; 3 4], [A | b], [[1, 2], [3, 4]], a bmatrix, or square brackets that only group."""
    opening = parser.take()
    by_spaces = opening.text == "[" and _spaces_separate(parser.level())
    rows: list[list[Tree]] = [[]]
    nested = all(token.is_sign("[", ",") for token in parser.level())
    with parser.inside(opening, by_spaces):
        while not parser.next.is_sign(parser.closer) or not rows[0]:
            joint = Joint.TOUCH if parser.last.is_sign(*_BETWEEN_ENTRIES) else Joint.SPACE
            rows[-1].append(parser.sum().changed(joint=joint))
            if parser.next.is_sign(*_BETWEEN_ROWS):
                parser.take()
                rows.append([])
            elif parser.next.is_sign(*_BETWEEN_ENTRIES):
                parser.take()
            elif not parser.starts_entry() or parser.next.kind is TokenKind.END:
                break
    rows = list(filter(None, rows))
    if len(rows) == len(rows[0]) == 1:
        return replace(rows[0][0], bracketed=True)
    if nested and all(len(entry.parts_of(op.MATRIX)) < 2 for entry in rows[0]):
        # Python's lists of lists are rows, one above another.
        lines = [
            (entry.parts_of(op.MATRIX) or [op.ROW(replace(entry, bracketed=False))])[0]
            for entry in rows[0]
        ]
    else:
        lines = [op.ROW(*row) for row in rows]
    return Apply(op.MATRIX, tuple(lines), span=TextRange(opening.span.start, parser.last.span.end))


def _spaces_separate(level: list[Lexeme]) -> bool:
    """They do unless there are commas or bars, or it is a sum such as [y - X beta]."""
    if any(token.is_sign(",") for token in level):
        return False
    if any(token.is_sign(";") for token in level):
        return True
    pairs = list(pairwise(level))
    if any(a.kind is b.kind is TokenKind.NUMBER for a, b in pairs):
        return True
    adds = any(a.is_sign("+", "-") and a.spaced and b.spaced for a, b in pairs)
    return not adds or any(token.is_sign("|") for token in level)


def enclosed(parser: "LineParser", opening: Lexeme) -> Tree:
    """After ( { | ‖ or ⟨."""
    with parser.inside(opening):
        items = [parser.sum()]
        while parser.next.is_sign(",") and opening.text not in "|‖":
            parser.take()
            if not parser.next.is_sign(")"):
                items.append(parser.sum())
    if opening.text == "⟨" and len(items) < 3:
        if len(items) != 2:
            raise parser.fault("An inner product has two vectors, as in <u, v>.")
        return op.DOT(*items)
    if len(items) > 1:
        return op.MATRIX(*map(op.ROW, items))
    if opening.text == "|":
        return op.BARS(items[0])
    if opening.text != "‖":
        is_name = isinstance(items[0], Identifier) or items[0].applies(op.SUBSCRIPT)
        return items[0] if is_name and opening.text == "{" else replace(items[0], bracketed=True)
    # The subscript that names the norm may follow a power, as in ‖v‖²₂.
    place = (4 if parser.ahead(1).is_sign("{") else 2) if parser.next.is_sign("^") else 0
    if (token := parser.ahead(place)).kind is TokenKind.SUBSCRIPT:
        parser.drop(place)
        if token.text == "2" and _has_only_capitals(items[0]):
            return op.CALLED["max"](op.CALLED["svdvals"](items[0]))
        return _OTHER_NORMS.get(token.text, op.NORM)(items[0])
    return op.NORM(items[0])


def _has_only_capitals(tree: Tree) -> bool:
    """Whether it may be a matrix, whose 2-norm is not the length of all its entries."""
    names = [part.key for part in tree.walk() if isinstance(part, Identifier)]
    return bool(names) and all(len(name) == 1 and name.isupper() and name != "Y" for name in names)


def indexed(parser: "LineParser", base: Tree) -> Tree | None:
    """H[2,3], X[,1], X[1:2, :] or y[-1]. None if the bracket is rather the next factor."""
    level = parser.level(1)
    is_number = not any(
        isinstance(t, Identifier | Known) or t.applies(op.MATRIX) for t in base.walk()
    )
    has_space = any(a.kind is b.kind is TokenKind.NUMBER for a, b in pairwise(level))
    is_scaling = base.bracketed and any(part.applies(op.RECIPROCAL) for part in base.walk())
    if (is_number and not _is_call(base)) or has_space or is_scaling or not level:
        return None
    if not all(map(_may_index, level)) or sum(token.is_sign(",") for token in level) > 1:
        return None
    indices: list[Tree] = []
    with parser.inside(parser.take()):
        indices.append(_index(parser))
        if parser.next.is_sign(","):
            parser.take()
            indices.append(_index(parser))
    return op.INDEX(base, *indices)


def _is_call(tree: Tree) -> bool:
    return isinstance(tree, Apply) and bool(tree.operator.spellings)


def _may_index(token: Lexeme) -> bool:
    if token.kind is TokenKind.NAME:
        return token.text in _INDEX_LETTERS
    if token.kind is TokenKind.FUNCTION:
        return token.text in ("c", "nrow", "ncol")
    return token.kind is TokenKind.NUMBER or token.is_sign(",", ":", "+", "-", "(")


def _index(parser: "LineParser") -> Tree:
    if parser.next.is_sign(":") and parser.ahead(1).is_sign(",", "]"):
        parser.take()
    if parser.next.is_sign(",", "]"):
        return op.BLANK()
    return ranged(parser)


def ranged(parser: "LineParser") -> Tree:
    """An expression, or a range such as 1:3."""
    first = whole(1) if parser.next.is_sign(":") else parser.sum()
    if not parser.next.is_sign(":"):
        return first
    parser.take()
    return op.RANGE(first, parser.sum())
