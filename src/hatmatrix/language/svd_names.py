"""What U, Σ, V, κ, σᵢ, λᵢ, uᵢ and vᵢ mean where a line is about the SVD of X."""

from collections.abc import Sequence

from hatmatrix.language import operators as op
from hatmatrix.language.quantities import in_quantities
from hatmatrix.language.tree import Identifier, Statement, Tree, quantity, whole

NOTE = "{name} belongs to the SVD of {{X}}"

_WHOLE = {"U": "left", "Σ": "stretch", "V": "right", "κ": "condition"}
_FULL = {"U_full": "fullU(X)", "Σ_full": "fullS(X)", "V_full": "fullV(X)"}
_ENTRIES = {"σ": "stretches", "λ": "squares"}
_COLUMNS = {"u": "left", "v": "right"}


def is_about_svd(line: Statement) -> bool:
    """Whether those letters are likelier the SVD's than any matrices, or another lesson's."""
    typed = {part.key for part in line.walk() if isinstance(part, Identifier)}
    picked = (part.parts_of(op.SUBSCRIPT)[:1] for part in line.walk())
    stems = {stem.key for parts in picked for stem in parts if isinstance(stem, Identifier)}
    if any(part.applies(op.VARIANCE, op.EXPECTATION) for part in line.walk()):
        return False
    if "σ" in stems or ("λ" in stems and not stems.isdisjoint(_COLUMNS)):
        return True
    if ("Σ" in typed and not typed.isdisjoint("UV")) or typed >= {"X", "D", "V"}:
        return True
    return not line.relations and typed.isdisjoint("DQ")


def whole_name(name: Identifier) -> Tree | None:
    if name.key in _FULL:
        return in_quantities(_FULL[name.key]).changed(written=name)
    return quantity(_WHOLE[name.key]) if name.key in _WHOLE else None


def subscripted(key: str, indices: Sequence[Tree]) -> Tree | None:
    if len(indices) != 1 or indices[0] == whole(0):
        return None
    if key in _COLUMNS:
        return op.SUBSCRIPT(quantity(_COLUMNS[key]), op.BLANK(), indices[0])
    return op.SUBSCRIPT(quantity(_ENTRIES[key]), indices[0]) if key in _ENTRIES else None
