"""A new observation whose row the user has given, or that is one value of a single predictor."""

from collections.abc import Mapping
from typing import NamedTuple

from hatmatrix.language import operators as op
from hatmatrix.language.scope import Scope
from hatmatrix.language.tree import Identifier, Role, Statement, Tree, quantity, whole


class NewRow(NamedTuple):
    """What Xₕ stands for, and the row of the design that it makes."""

    given: Tree
    row: Tree

    def meaning(self, key: str | None) -> Tree | None:
        """Of a quantity that belongs to the new observation."""
        if key == "yhat_new":
            return op.PRODUCT(self.row, quantity("betahat_*"))
        if key == "y_new":
            return op.SUM(op.PRODUCT(self.row, quantity("beta_*")), quantity("epsilon_new"))
        return self.given if key == "v_new" else None


def in_line(
    line: Statement, scope: Scope, spellings: Mapping[str, str], has_predictor: bool
) -> NewRow | None:
    """None where the new row is any vector."""
    for name, definition in scope.definitions.items():
        if spellings.get(name) == "v_new":
            given, (rows, columns) = Identifier(name, Role.DEFINED), definition.value.shape
            if rows == columns == 1 and scope.sizes["r"].constant == 2:
                return _on_a_line(given)
            return NewRow(given, given if rows == 1 else op.TRANSPOSE(given))
    parts = list(line.walk())
    names = [part.key for part in parts if isinstance(part, Identifier)]
    typed = next((name for name in names if spellings.get(name) == "v_new"), None)
    if not typed or any(part.applies(op.TRANSPOSE, op.MATRIX) for part in parts):
        return None
    has_zero = any(whole(0) in part.parts_of(op.SUBSCRIPT)[1:] for part in parts)
    return _on_a_line(Identifier(typed, Role.ANY_NUMBER)) if has_predictor or has_zero else None


def _on_a_line(value: Tree) -> NewRow:
    return NewRow(value, op.MATRIX(op.ROW(whole(1), value)))
