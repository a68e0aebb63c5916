"""What a subscripted name means: an entry, a row, a column, a size, or a name of its own."""

from collections.abc import Iterator, Sequence

from hatmatrix.language import operators as op
from hatmatrix.language import svd_names
from hatmatrix.language.names import Glossary, Meaning
from hatmatrix.language.operators.decompositions import angle_between
from hatmatrix.language.tree import (
    Identifier,
    NumberLiteral,
    Role,
    Statement,
    Tree,
    quantity,
    whole,
)

_COEFFICIENTS = ("beta", "betahat")


class Subscripts:
    """The meanings of one line's subscripted names."""

    def __init__(self, line: Statement, glossary: Glossary, has_intercept: bool) -> None:
        self._glossary = glossary
        scope = glossary.scope
        fit = scope.numbers.fit if scope.numbers else None
        has_zero = any(whole(0) in tree.parts_of(op.SUBSCRIPT)[1:] for tree in line.walk())
        self._has_zero = has_zero
        self._is_ordinary = bool(fit and fit.is_ordinary)
        self._kept = fit.kept if fit else None
        has_ones = fit.leading_ones if fit else has_zero or glossary.has_predictor or has_intercept
        self._first = scope.notation.first_coefficient(has_ones)
        """The number of the first coefficient, and of the first column."""
        self.last_column = 0
        """The furthest that is named by its number, counted from 1."""

    def of(self, name: Identifier, indices: Sequence[Tree]) -> list[Meaning]:
        """None if the subscript simply picks from whatever the name means."""
        glossary, key = self._glossary, name.key
        meant = svd_names.subscripted(key, indices) if glossary.scope.counts else None
        label = indices[0].value if isinstance(indices[0], NumberLiteral) else ""
        is_own = key in glossary.scope.definitions or glossary.own(f"{key}_{label}")
        if not meant or is_own:
            return self._usual(name, indices)
        return glossary.with_svd(key, meant, self._usual(name, indices))

    def _usual(self, name: Identifier, indices: Sequence[Tree]) -> list[Meaning]:
        glossary, key = self._glossary, name.key
        label = str(indices[0].value) if isinstance(indices[0], NumberLiteral) else ""
        if label and len(indices) == 1 and (own := glossary.own(f"{key}_{label}")):
            return [Meaning(own)]
        if (own := glossary.own(key)) and own.role is not Role.QUANTITY:
            column = Meaning(op.SUBSCRIPT(glossary.own(key) or name, *indices))
            is_data = column.tree.parts_of(op.SUBSCRIPT)[0] != Identifier(key, Role.DEFINED)
            others = list(self._of_data(key, indices)) if is_data and glossary.scope.counts else []
            return [*others, column] if label and self._has_zero else [column, *others]
        if key == "δ" and len(indices) == 2:
            return [Meaning(op.SUBSCRIPT(op.IDENTITY(), *indices))]
        if key in ("I", "J"):
            return [
                Meaning((op.IDENTITY if key == "I" else op.ALL_ONES)(*indices[: 1 + (key == "J")]))
            ]
        numbers = glossary.scope.numbers
        if numbers and (setting := numbers.settings.get(key)):
            return [Meaning(op.SUBSCRIPT(quantity(setting), *indices))]
        found = list(self._of_data(key, indices)) if glossary.scope.counts else []
        if (found and not found[0].note) or key in glossary.spellings:
            return found
        if len(indices) == 2 and key.islower() and key.upper() in glossary.typed:
            capital = glossary.of(name.changed(key=key.upper()))[0].tree
            return [Meaning(op.SUBSCRIPT(capital, *indices))]
        if label and len(indices) == 1:
            letters = glossary.letters(name.changed(key=f"{key}_{label}"))
            if key in glossary.typed_alone:
                letters.append(self._entry(name, indices))
            return [*letters, *found]
        return [self._entry(name, indices), *found]

    def _entry(self, name: Identifier, indices: Sequence[Tree]) -> Meaning:
        if name.key.isupper() or not self._glossary.is_claim:
            return Meaning(op.SUBSCRIPT(self._glossary.letters(name)[0].tree, *indices))
        role = Role.ANY_MATRIX if len(indices) > 1 else Role.ANY_VECTOR
        return Meaning(op.SUBSCRIPT(Identifier(name.key, role), *indices))

    def _counted(self, index: Tree) -> Tree:
        """A coefficient's or a column's number, as counted from 1."""
        if not isinstance(index, NumberLiteral):
            return index
        place = int(index.value) + 1 - self._first
        self.last_column = max(self.last_column, place)
        return whole(place)

    def _among_kept(self, index: Tree) -> Tree:
        """qⱼ has the number of the column that it comes from, and dependent columns give none."""
        place = self._counted(index)
        if self._kept and isinstance(place, NumberLiteral) and place.value - 1 in self._kept:
            return whole(self._kept.index(int(place.value) - 1) + 1)
        return place

    def _of_data(self, key: str, indices: Sequence[Tree]) -> Iterator[Meaning]:
        glossary, index = self._glossary, indices[0]
        glyphs, meant = glossary.scope.notation.glyphs, glossary.spellings.get(key)
        is_pair = len(indices) == 2 or (isinstance(index, NumberLiteral) and 10 < index.value < 100)
        is_number = isinstance(index, NumberLiteral)

        def column(of: str, note: str = "") -> Meaning:
            place = self._counted(index) if of == "X" else self._among_kept(index)
            return Meaning(op.SUBSCRIPT(quantity(of), op.BLANK(), place), note)

        if key == "θ" and is_number and not glossary.is_claim:
            yield Meaning(angle_between(column("X").tree, quantity("y")))
        elif key == "h" or (meant == "yhat" and is_pair and key == "p"):
            yield Meaning(op.SUBSCRIPT(quantity("H"), *(indices if is_pair else [index, index])))
        elif meant in _COEFFICIENTS or (key == "b" and not meant):
            note = "b is {betahat}" if not meant and not is_number else ""
            yield Meaning(op.SUBSCRIPT(quantity(meant or "betahat"), self._counted(index)), note)
            if not is_number and meant and glossary.scope.sizes["k"].constant:
                kept = op.SUBSCRIPT(quantity(f"{meant}_*"), index)
                yield Meaning(kept, "dependent columns are left out", only_if_true=True)
        elif meant == "VIF":
            yield Meaning(op.SUBSCRIPT(quantity(meant), self._counted(index)))
        elif key == "r" and is_pair:
            yield Meaning(op.SUBSCRIPT(quantity("R"), *indices))
        elif key in ("x", "X", str(glyphs["column"]), str(glyphs["X"])):
            if len(indices) == 2:
                yield Meaning(op.SUBSCRIPT(quantity("X"), *indices))
            else:
                yield from self._of_design(key, index, column("X"))
        elif key == str(glyphs["x"]):
            if is_number and index != whole(0):
                # The model is written with t₁ and t₂ beside the coefficients x₂ and x₃.
                after = whole(int(index.value) + 1) if isinstance(index, NumberLiteral) else index
                yield Meaning(op.SUBSCRIPT(quantity("X"), op.BLANK(), after))
                yield column("X", f"{key}ⱼ is a column of {{X}}")
            yield Meaning(op.SUBSCRIPT(quantity("x"), index))
            if key in glossary.typed_alone:
                yield Meaning(op.SUBSCRIPT(Identifier(key, Role.ANY_VECTOR), index), "", True)
        elif is_pair:
            return
        elif key == "θ":
            angle = angle_between(column("X").tree, quantity("y"))
            yield Meaning(angle, "θⱼ is the angle between column j and {y}", only_if_true=True)
        elif key == "q":
            yield column("Q")
        elif key == "u":
            yield column("U", "uⱼ comes from Gram–Schmidt")._replace(only_if_true=True)
        elif key == "v":
            yield _row("X_*", index, "vᵢ is row i of {X}")
        elif key in ("d", "D"):
            note = "dᵢ is the deleted residual" if key == "d" else "Dᵢ is Cook's distance"
            tree: Tree = op.SUBSCRIPT(quantity("d" if key == "d" else "cook"), index)
            if is_number and self._is_ordinary:
                tree = _of_one_row(key, index)
            yield Meaning(tree, note if glossary.is_claim and is_number else "")

    def _of_design(self, key: str, index: Tree, column: Meaning) -> Iterator[Meaning]:
        """xᵢ is a row or the predictor's entry, and xⱼ a column."""
        found = [
            column._replace(note=f"{key} with a subscript is a column of {{X}}"),
            Meaning(op.SUBSCRIPT(quantity("x"), index), f"{key} is the predictor"),
            _row("X_*", index, f"{key} with a subscript is a row of {{X}}"),
        ]
        glossary, is_letter = self._glossary, isinstance(index, Identifier)
        is_row = isinstance(index, Identifier) and index.key == "i"
        if (is_letter and glossary.has_predictor) or (is_row and glossary.prefers_predictor):
            found = [found[1], found[2], found[0]]
        elif is_row:
            found.reverse()
        elif not is_letter:
            found[1:] = [other._replace(only_if_true=True) for other in found[1:]]
        if index == whole(0):
            found[1:] = [Meaning(quantity("v_new"), f"{key}₀ is a new row")]
        yield found[0]._replace(note="")
        yield from found[1:]


def _of_one_row(key: str, index: Tree) -> Tree:
    """dᵢ or Dᵢ by itself, which exists even where another row has a leverage of 1."""
    leverage = op.SUBSCRIPT(quantity("H"), index, index)
    rest = op.SUM(whole(1), op.NEGATIVE(leverage))
    deleted = op.PRODUCT(op.SUBSCRIPT(quantity("e"), index), op.RECIPROCAL(rest))
    scale = op.RECIPROCAL(op.PRODUCT(quantity("r"), quantity("MSE")))
    return deleted if key == "d" else op.PRODUCT(deleted, deleted, leverage, scale)


def _row(key: str, index: Tree, note: str) -> Meaning:
    """As a column, as textbooks have it."""
    return Meaning(op.TRANSPOSE(op.SUBSCRIPT(quantity(key), index, op.BLANK())), note)
