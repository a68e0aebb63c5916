"""The shapes in typed algebra. I and 0 take the size that fits, and a 1×1 matrix is a scalar."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hatmatrix.syntax.algebra import Tree, joined

_SHAPES = {
    "X": "np",
    "H": "nn",
    **dict.fromkeys(("y", "yhat", "e", "epsilon"), "n1"),
    **dict.fromkeys(("beta", "betahat"), "p1"),
}

Size = str | int
"""n, p or 1 as text, or the number of a size that is still open."""


class Shaped(NamedTuple):
    tree: Tree
    rows: Size = "1"
    columns: Size = "1"


class ShapeError(Exception):
    """`problem` is product, sum, equation, inverse, power, tr, reciprocal or grad."""

    def __init__(self, problem: str, *culprits: Shaped) -> None:
        super().__init__(problem)
        self.problem = problem
        self.culprits = culprits


def fit_shapes(sides: Sequence[Tree], spare: str = "n", square: bool = False) -> list[Shaped]:
    """The sides with each I and 0 given a size, and each scalar in a product marked as "scalar".

    A size that nothing settles is `spare`. With `square`, p is taken to be n. Raises ShapeError.
    """
    sizes = _Sizes(spare, square)
    shaped = list(map(sizes.of, sides))
    for side in shaped[1:]:
        sizes.match("equation", shaped[0], side)
    return list(map(sizes.settled, shaped))


class _Sizes:
    def __init__(self, spare: str, square: bool) -> None:
        self._spare = spare
        self._square = square
        self._links: list[Size | None] = []

    def of(self, tree: Tree) -> Shaped:
        if tree.kind == "name" and tree.value == "I":
            size = self._open()
            return Shaped(Tree("identity", value=(size, size)), size, size)
        if tree.kind == "number" and not tree.value:
            shape = self._open(), self._open()
            return Shaped(Tree("zero", value=shape), *shape)
        if not tree.parts:
            return Shaped(tree, *_SHAPES.get(tree.value, "11"))
        parts = list(map(self.of, tree.parts))
        if tree.kind == "product":
            return self._product(parts)
        first, tree = parts[0], replace(tree, parts=tuple(part.tree for part in parts))
        for term in parts[1:]:
            self.match("sum", first, term)
        if tree.kind in ("power", "tr") and not self._join(first.rows, first.columns):
            raise ShapeError(tree.kind if tree.value != -1 else "inverse", self.settled(first))
        if tree.kind in ("reciprocal", "grad") and not (
            self._join(first.rows, "1") and self._join(first.columns, "1")
        ):
            raise ShapeError(tree.kind, self.settled(first))
        shapes = {"transpose": (first.columns, first.rows), "tr": ("1", "1"), "grad": ("p", "1")}
        return Shaped(tree, *shapes.get(tree.kind, (first.rows, first.columns)))

    def match(self, problem: str, a: Shaped, b: Shaped) -> None:
        if not (self._join(a.rows, b.rows) and self._join(a.columns, b.columns)):
            raise ShapeError(problem, self.settled(a), self.settled(b))

    def settled(self, shaped: Shaped) -> Shaped:
        def size(open_size: Size) -> str:
            found = self._find(open_size)
            return found if isinstance(found, str) else self._spare

        def sized(tree: Tree) -> Tree:
            is_open = tree.kind in ("identity", "zero")
            return replace(tree, value=tuple(map(size, tree.value))) if is_open else tree

        return Shaped(shaped.tree.rewritten(sized), size(shaped.rows), size(shaped.columns))

    def _product(self, factors: list[Shaped]) -> Shaped:
        """A run such as eᵀe counts as a scalar wherever it stands, with or without brackets."""
        done: list[Shaped] = []
        waiting: list[ShapeError] = []
        runs: list[Shaped] = []
        for factor in factors:
            if not runs or self._is_scalar(factor):
                runs.append(factor)
            elif self._join(runs[-1].columns, factor.rows):
                tree = joined("product", runs[-1].tree, factor.tree)
                runs[-1] = Shaped(tree, runs[-1].rows, factor.columns)
                if len(runs) > 1 and self._is_scalar(runs[-1]):
                    waiting.pop()
            else:
                waiting.append(ShapeError("product", self.settled(runs[-1]), self.settled(factor)))
                if self._find(factor.rows) != "1":
                    raise waiting[0]
                runs.append(factor)
            if self._is_scalar(runs[-1]):
                scalar = Tree("scalar", (runs.pop().tree,))
                if runs:
                    runs[-1] = runs[-1]._replace(tree=joined("product", runs[-1].tree, scalar))
                else:
                    done.append(Shaped(scalar))
        if waiting:
            raise waiting[0]
        everything = [*done, *runs]
        return everything[-1]._replace(tree=joined("product", *(f.tree for f in everything)))

    def _is_scalar(self, shaped: Shaped) -> bool:
        return self._find(shaped.rows) == self._find(shaped.columns) == "1"

    def _open(self) -> int:
        self._links.append(None)
        return len(self._links) - 1

    def _find(self, size: Size) -> Size:
        while isinstance(size, int) and (link := self._links[size]) is not None:
            size = link
        return "n" if self._square and size == "p" else size

    def _join(self, a: Size, b: Size) -> bool:
        """Make two sizes the same, if they can be."""
        a, b = self._find(a), self._find(b)
        if a != b and isinstance(a, int):
            self._links[a] = b
        elif a != b and isinstance(b, int):
            self._links[b] = a
        else:
            return a == b
        return True
