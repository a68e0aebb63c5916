"""Finds the earlier answers in an expression, so that a student's own can be put in their place."""

from collections.abc import Mapping
from dataclasses import dataclass

from hatmatrix.language import Apply, Identifier, NumberLiteral, Role, Tree
from hatmatrix.language import operators as op
from hatmatrix.language.tree import quantity
from hatmatrix.practice.expressions import TaskExpressions

OTHER_MEANINGS = {"SSM": "SST - SSE", "R²": "SSM/SST", "MSE": "s s", "PRESS": "sum(d .* d)"}
"""How else a quantity is worked out by hand, besides by its meaning in the language."""

_COVARIANCE = op.ESTIMATED_VARIANCE(quantity("betahat"))


@dataclass(frozen=True)
class EarlierValue(Tree):
    """A part of an expression that is the value under `key` in a Working."""

    key: str
    original: Tree


def links_in(tree: Tree) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part.key for part in tree.walk() if isinstance(part, EarlierValue)))


class Linker:
    """Replaces the largest parts of an expression that are among `keys`, by links."""

    def __init__(
        self, expressions: TaskExpressions, keys: Mapping[Tree, str], otherwise: str = ""
    ) -> None:
        """The quantity named `otherwise` is worked out by its other meaning."""
        self._expressions = expressions
        self._keys = {tree: key for tree, key in keys.items() if not _is_given(tree)}
        self._runs = [
            tree
            for tree in self._keys
            if isinstance(tree, Apply) and tree.applies(op.PRODUCT, op.SUM)
        ]
        self._runs.sort(key=lambda tree: -len(tree.parts))
        self._otherwise = otherwise

    def linked(self, tree: Tree) -> Tree:
        if key := self._keys.get(tree):
            return EarlierValue(key, tree, shape=tree.shape)
        if meaning := self._meaning(tree):
            expanded = self.linked(meaning)
            return expanded if links_in(expanded) else tree
        if not isinstance(tree, Apply) or tree.operator.binds or tree.operator.uses:
            return tree
        parts = list(tree.parts)
        for run in (run for run in self._runs if run.operator is tree.operator):
            size = len(run.parts)
            for start in range(len(parts)):
                if tuple(parts[start : start + size]) == run.parts:
                    parts[start : start + size] = [run]
        parts = list(map(self.linked, parts))
        if not any(map(links_in, parts)):
            return tree
        return tree.changed(parts=tuple(parts), written=None)

    def _meaning(self, tree: Tree) -> Tree | None:
        if tree == _COVARIANCE:
            return self._expressions.known("MSE inv(X'X)")
        if not isinstance(tree, Identifier) or tree.role is not Role.QUANTITY:
            return None
        if tree.key == self._otherwise:
            self._otherwise = ""
            return self._expressions.known(OTHER_MEANINGS[tree.key])
        return self._expressions.scope.meaning(tree)


def _is_given(tree: Tree) -> bool:
    """Whoever miscopies X in one task has not used that copy in the others."""
    return isinstance(tree, NumberLiteral) or tree in (quantity("X"), quantity("y"))
