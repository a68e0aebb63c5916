"""What each name in a line means. Some can mean several things, the likeliest first."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from hatmatrix.errors import TextError
from hatmatrix.language import new_rows, svd_names
from hatmatrix.language import operators as op
from hatmatrix.language.quantities import QUANTITIES, SPELLINGS, in_quantities
from hatmatrix.language.scope import Scope
from hatmatrix.language.spelling import BAR, HAT
from hatmatrix.language.tree import (
    Apply,
    Identifier,
    Relation,
    Role,
    Statement,
    Tree,
    quantity,
    variables_in,
    whole,
)
from hatmatrix.notation import Notation

_NUMBERS = "ijklmnprstαγδθκλπρστφω"
_SYMMETRIC = ("S", "Σ", "Ω")
_CENTRAL = frozenset({"X", "y", "H", "e", "n", "p", "beta", "betahat", "yhat", "epsilon"})
"""A column with one of these names needs backticks."""

_ORDINARY = ("ols", "OLS", "ls", "LS", "mle", "MLE")
_WEIGHTED = frozenset(f"β{HAT}_{label}" for label in ("wls", "WLS"))
_RIDGE = frozenset(f"β{HAT}_{label}" for label in ("ridge", "Ridge", "λ"))
_PREDICTOR = frozenset({"xbar", "S_x,x", "S_x,y"})
_OF_LESSONS = {
    "U": "U holds the columns from Gram–Schmidt",
    "D": "D is U{T}U, from Gram–Schmidt",
    "N": "N is a basis of the null space of {X}",
    "z": "z is in the null space of {X}",
    "k": "k counts the dependent columns",
    "W": "W holds the columns that are controlled for",
    "M": "M is I − W(W{T}W)⁻¹W{T}",
    "δ": "δ is from fitting the last column on the others",
    "θ": "θ is the angle between {y} and {yhat}, about their mean",
}
"""Letters that a lesson gives a meaning, which they have only if that makes a line true."""

_NEVER_FREE = ("N", "L", "F")
"""Outside a claim these could stand for nothing else, so they have their lessons' meanings."""

_CUSTOMARY = {
    "L": ("null(X')", "L is a basis of the left null space"),
    "M": ("I - H", "M is I − {H}"),
    "l": ("-(n log(2 acos(-1) sigma^2) + epsilon'epsilon/sigma^2)/2", "ℓ is the log-likelihood"),
    "F": ("MSR/MSE", "F is MSR/MSE"),
    "M_X": ("I - H", "M is I − {H}"),
    f"θ{HAT}": ("betahat", f"θ{HAT} is {{betahat}}"),
    f"w{HAT}": ("betahat", "ŵ is {betahat}"),
}


class Meaning(NamedTuple):
    """One thing that a name can stand for."""

    tree: Tree
    note: str = ""
    """A template for `Notation.say` that tells the student how the name was read."""

    only_if_true: bool = False
    """Otherwise it is also taken when the likelier meanings do not fit."""


@cache
def spellings(notation: Notation) -> Mapping[str, str]:
    """The key of the quantity that each name stands for."""
    glyphs = {key: unicodedata.normalize("NFD", str(g)) for key, g in notation.glyphs.items()}
    usual = {unicodedata.normalize("NFD", word): key for word, key in SPELLINGS.items()}
    own = {glyphs[key]: key for key in (*_CENTRAL, "ybar", "xbar", "SSM", "SST", "SSE")}
    if glyphs["y"] == "b":
        own[f"b{HAT}"] = "yhat"
    letters = usual | own
    labelled = {f"S_{glyphs[a]}{glyphs[b]}": f"S_{a},{b}" for a, b in ("xx", "xy", "yy")}
    for key in QUANTITIES:
        stem, line, label = key.partition("_")
        stems = [word for word, meant in letters.items() if meant == stem]
        if line and stem != "S":
            stems = [glyphs["column"], "x"] if stem == "column" else stems
            labelled |= {f"{word}_{label}": key for word in stems}
    rows = (f"{row}_{label}" for row in ("v", "x", "X", "a") for label in ("new", "h"))
    aliases = {f"Y{HAT}_h": "yhat_new", f"y{HAT}_h": "yhat_new", "P_X": "H", "H_X": "H"}
    aliases |= {f"β{HAT}_{label}": "betahat" for label in _ORDINARY}
    aliases |= {"Y_h": "y_new", "y_h": "y_new", "y_pred": "yhat"}
    return letters | labelled | dict.fromkeys(rows, "v_new") | aliases


def canonical(name: str) -> str:
    """The same for u1, u_1 and u₁."""
    return unicodedata.normalize("NFKD", name).replace("_", "")


class Glossary:
    """The meanings of names in one line, which depend a little on what else is in it."""

    def __init__(self, line: Statement, scope: Scope) -> None:
        self.scope = scope
        self._line = line
        self.is_claim = bool(line.relations)
        self.spellings = spellings(scope.notation) if scope.counts else {}
        self.typed = {part.key for part in line.walk() if isinstance(part, Identifier)}
        stems = [
            part.parts_of(op.SUBSCRIPT)[0] for part in line.walk() if part.applies(op.SUBSCRIPT)
        ]
        names = (part for part in line.walk() if isinstance(part, Identifier))
        self.typed_alone = {name.key for name in names if not any(name is stem for stem in stems)}
        """Those that stand somewhere with no subscript."""
        self._is_about_spaces = not {Relation.WITHIN, Relation.ORTHOGONAL}.isdisjoint(
            line.relations
        )
        self._products = [part.parts_of(op.PRODUCT) for part in line.walk()]
        self.quantities = {self.spellings[key] for key in self.typed if key in self.spellings}
        self.has_predictor = not _PREDICTOR.isdisjoint(self.quantities)
        self.is_about_svd = bool(scope.counts) and svd_names.is_about_svd(line)
        self._transposes = any(part.applies(op.TRANSPOSE) for part in line.walk())
        self._new_row = new_rows.in_line(line, scope, self.spellings, self.has_predictor)
        fit = scope.numbers.fit if scope.numbers else None
        is_straight = bool(fit and fit.p == 2 and fit.leading_ones)
        self.prefers_predictor = self.has_predictor or (
            is_straight and not self._transposes and not self.is_claim
        )
        """Whether xᵢ is likelier the predictor's entry than a row."""
        self._entries = {name for tree in line.walk() for name in _entries_of(tree)}

    @cached_property
    def _numbers(self) -> set[str]:
        """The letters that the definitions above take for numbers. Few lines need to ask."""
        return {
            name.key
            for definition in self.scope.definitions.values()
            for name in definition.needs
            if name.role is Role.ANY_NUMBER
        }

    def own(self, key: str) -> Identifier | None:
        """The user's definition, or the column, that a name stands for."""
        scope, forced = self.scope, key.startswith("`")
        key = key.removeprefix("`")
        columns = scope.numbers.names if scope.numbers else frozenset()
        if self.spellings.get(key) in scope.parameters and not forced:
            return quantity(self.spellings[key])
        if key in scope.definitions:
            return Identifier(key, Role.DEFINED)
        if key in columns and (forced or (self.spellings.get(key) not in _CENTRAL and key != "I")):
            return Identifier(key, Role.COLUMN)
        if len(key) > 1:
            for names, role in ((scope.definitions, Role.DEFINED), (columns, Role.COLUMN)):
                alike = (name for name in names if canonical(name) == canonical(key))
                if found := next((name for name in alike if name != key), None):
                    return Identifier(found, role)
        return None

    def is_about_spaces(self, key: str, argument: Tree) -> bool:
        """Whether C(A) and N(A) are subspaces: C(A + B) and N(NᵀN)⁻¹ are products."""
        uses = [
            k for factors in self._products for k, f in enumerate(factors) if f == Identifier(key)
        ]
        is_alone = all(len(f) == 2 for f in self._products if Identifier(key) in f)
        count = sum(name == Identifier(key) for name in self._line.walk())
        has_design = any(self.spellings.get(n.key) in ("X", "H") for n in variables_in(argument))
        is_own = any(self.own(name.key) for name in variables_in(argument))
        return count == len(uses) and is_alone and (self._is_about_spaces or has_design or is_own)

    def of(self, name: Identifier) -> list[Meaning]:
        """Raises TextError for a name that can stand for nothing here."""
        key, has_data = name.key, bool(self.scope.counts)
        if own := self.own(key):
            is_letter = own.role is Role.COLUMN and len(key) == 1 and self.is_claim and has_data
            others = [*self.letters(name), *self._of_lessons(key)] if is_letter else []
            return [Meaning(own), *(other._replace(only_if_true=True) for other in others)]
        if key == "π":
            return [Meaning(in_quantities("acos(-1)").changed(written=name))]
        if self.scope.numbers and (setting := self.scope.numbers.settings.get(key)):
            return [Meaning(quantity(setting))]
        if estimate := self._labelled_estimate(key):
            return [Meaning(estimate.changed(written=name))]
        if key in ("I", "J"):
            return [Meaning(op.IDENTITY() if key == "I" else op.ALL_ONES())]
        if self._new_row and (at_row := self._new_row.meaning(self.spellings.get(key))):
            return [Meaning(at_row.changed(written=name))]
        if key in self.spellings:
            return list(self._of_quantity(key, self.spellings[key]))
        if has_data and self.is_claim and (usual := self._as_books_have_it(name)):
            return usual
        if has_data and key in ("r", "s", "h") and key not in self._entries:
            residuals = [Meaning(quantity("e"), "r is {e}")] if key == "r" and self.is_claim else []
            return [Meaning(quantity(key)), *residuals]
        stem = key.removesuffix(BAR)
        if stem != key and (self.own(stem) or stem in self.spellings or (has_data and stem == "h")):
            return [Meaning(op.MEAN(self.of(name.changed(key=stem))[0].tree))]
        numbers = self.scope.numbers
        if numbers and not has_data and key in spellings(self.scope.notation):
            raise TextError(f"There is no fit yet. {numbers.obstacle}", name.span.start)
        if has_data and (factor := svd_names.whole_name(name)):
            others = [*self.letters(name), *self._of_lessons(key)] if self.is_claim else []
            return self.with_svd(key, factor, others)
        if has_data and not self.is_claim and key in _NEVER_FREE:
            return [meaning._replace(only_if_true=False) for meaning in self._of_lessons(key)][-1:]
        found = self.letters(name)
        return [*found, *self._of_lessons(key)] if has_data and self.is_claim else found

    def _labelled_estimate(self, key: str) -> Tree | None:
        """Beside a weighted or ridge fit, the label on β̂ says which estimate is meant."""
        fit = self.scope.numbers.fit if self.scope.numbers else None
        if not fit or fit.is_ordinary:
            return None
        if key in (f"β{HAT}_ols", f"β{HAT}_OLS"):
            return in_quantities("lstsq(X, y)")
        if key in _WEIGHTED and fit.is_weighted:
            return in_quantities("lstsq(X'weights X, X'weights y)")
        return in_quantities("solver y") if key in _RIDGE and fit.ridge else None

    def _as_books_have_it(self, name: Identifier) -> list[Meaning]:
        """O for zeros, N for the number of rows, the SVD's D, and the ridge estimate."""
        key = name.key
        if key == "O":
            return [Meaning(whole(0))]
        if key == "I_N":
            return [Meaning(op.IDENTITY(quantity("n")))]
        if key == "N" and self.scope.is_general:
            rows = Meaning(quantity("n"), "N is the number of rows")
            return [*self.letters(name), *self._of_lessons(key), rows]
        if key == "D" and self.is_about_svd:
            return self.with_svd(key, quantity("stretch"), self.letters(name))
        if key in _RIDGE:
            penalty = op.PRODUCT(self.of(Identifier("λ"))[0].tree, op.IDENTITY())
            inverse = op.INVERSE(op.SUM(in_quantities("X'X"), penalty))
            estimate = op.PRODUCT(inverse, in_quantities("X'y"))
            return [Meaning(estimate.changed(written=name))]
        return []

    def with_svd(self, key: str, meant: Tree, others: list[Meaning]) -> list[Meaning]:
        """A part of the SVD among a name's other meanings: first, or only if that is true."""
        note = svd_names.NOTE.format(name=key)
        if self.is_about_svd or not others:
            return [Meaning(meant, note), *(other._replace(only_if_true=True) for other in others)]
        return [*others, Meaning(meant, note, only_if_true=True)]

    def letters(self, name: Identifier) -> list[Meaning]:
        """A name with no meaning: any number, vector or matrix."""
        key = name.key
        number = Meaning(Identifier(key, Role.ANY_NUMBER), f"{key} is any number")
        is_entry = key in self._entries or key in self._numbers
        if not self.is_claim:
            is_vector = key[0] in "uvwxyeβε" and (self._transposes or HAT in key)
            if not is_entry and (key[0].isupper() or is_vector):
                advice = f"Define it first, as in {key} = [1 2; 3 4]."
                if key in SPELLINGS or HAT in key:
                    advice = "Open some data, or define it first."
                raise TextError(f"{key} has no value yet. {advice}", name.span.start)
            return [number]
        if key in self._numbers:
            return [number]
        if key[0].isupper():
            role = Role.ANY_SYMMETRIC if key in _SYMMETRIC else Role.ANY_MATRIX
            return [Meaning(Identifier(key, role)), *([number] if is_entry else [])]
        vector = Meaning(Identifier(key, Role.ANY_VECTOR), f"{key} is any vector")
        if is_entry or key[0] in _NUMBERS or key.endswith(BAR):
            return [number, vector]
        if not self.scope.is_general or key not in "acuv":
            return [vector, number]
        trails = any(factors[-1:] == (name,) for factors in self._products)
        return [vector] if key in "uv" or trails else [vector, number._replace(only_if_true=True)]

    def _of_quantity(self, word: str, key: str) -> Iterator[Meaning]:
        notation, meant = self.scope.notation, quantity(key)
        if key == "p" and notation.columns == "p+1":
            yield Meaning(in_quantities("p - 1").changed(written=Identifier(word)))
            return
        predictor = Meaning(quantity("x"), f"{word} is the predictor")
        if word == "X" and self.has_predictor and not self._transposes:
            yield predictor
        yield Meaning(meant)
        if not self.is_claim:
            return
        if word == "Q":
            yield _criterion(word)
        if word == "X" and "epsilon" in self.quantities and not self._transposes:
            yield predictor._replace(only_if_true=True)
        if key == "R²" and "SSM" in self.quantities:
            ratio = in_quantities("SSM/SST").changed(written=meant)
            yield Meaning(ratio, "R² is {SSM}/{SST}", only_if_true=True)
        others = self.typed - self.spellings.keys() - {"I"}
        is_plain = self.quantities - ({"Q"} if word == "y" else set()) <= {"X", "y", "beta"}
        is_textbook = notation.letters == "linear-algebra" and is_plain
        if is_textbook and key == "X" and any(other.isupper() for other in others):
            yield Meaning(Identifier(word, Role.ANY_MATRIX), f"{word} is any matrix", True)
        elif is_textbook and word == "y":
            yield Meaning(Identifier(word, Role.ANY_VECTOR), f"{word} is any vector", True)

    def _of_lessons(self, key: str) -> Iterator[Meaning]:
        is_alone = not self.quantities and len(self.typed & _OF_LESSONS.keys()) < 2
        if key.isupper() and is_alone and self.scope.is_general:
            # Nothing in M² = M points to a lesson, so there M is any matrix.
            return
        if key in _OF_LESSONS:
            yield Meaning(quantity("theta" if key == "θ" else key), _OF_LESSONS[key], True)
        if key in ("λ", "w") and {"λ", "w"} <= self.typed:
            note = "λ is an eigenvalue of {H}" if key == "λ" else "w is its eigenvector"
            yield Meaning(quantity("eigenvalue" if key == "λ" else key), note, True)
        if key in ("x", str(self.scope.notation.glyphs["x"])):
            yield Meaning(quantity("x"), f"{key} is the predictor", not self.has_predictor)
        if key in ("S", "E", "L"):
            yield _criterion(key)
        if key in _CUSTOMARY:
            text, note = _CUSTOMARY[key]
            yield Meaning(in_quantities(text).changed(written=Identifier(key)), note, True)
        if key == "b":
            yield Meaning(quantity("betahat"), "b is {betahat}", True)


def _criterion(name: str) -> Meaning:
    """Books name the sum of squares that is minimised in many ways."""
    tree = in_quantities("epsilon'epsilon").changed(written=Identifier(name))
    return Meaning(tree, f"{name} is ‖{{y}} − {{X}}{{beta}}‖²", only_if_true=True)


def _entries_of(tree: Tree) -> Iterator[str]:
    """The names in a typed matrix of several rows, which are likelier numbers than blocks."""
    if isinstance(tree, Apply) and len(tree.parts_of(op.MATRIX)) > 1:
        yield from (part.key for part in tree.walk() if isinstance(part, Identifier))
