"""Says what each name in a parsed line means, and what each sum and gradient is over."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product

from hatmatrix.errors import TextError
from hatmatrix.language import operators as op
from hatmatrix.language.effort import spend
from hatmatrix.language.names import Glossary, Meaning
from hatmatrix.language.quantities import in_quantities
from hatmatrix.language.scope import Scope
from hatmatrix.language.sizes import ONE, Size
from hatmatrix.language.subscripts import Subscripts
from hatmatrix.language.tree import (
    Apply,
    Identifier,
    Joint,
    NumberLiteral,
    Role,
    Statement,
    Tree,
    quantity,
    variables_in,
    whole,
)

_MOST_INTERPRETATIONS = 24
_MOST_NUMBERED = 6
_COLUMNS = " columns"
"""The choice of how many columns X has, among the choices of what names mean."""

_AT_ANY_BETA = {"e": "epsilon", "SSE": "epsilon'epsilon", "yhat": "X beta"}
_LOSSES = ("S", "Q", "L", "J", "f", "E")
_BETA, _BETAHAT = quantity("beta"), quantity("betahat")


@dataclass(frozen=True)
class Interpretation:
    """A line with one meaning chosen for each name. It has no shapes yet."""

    statement: Statement
    scope: Scope
    notes: tuple[str, ...] = ()
    """How names were read that could have been read otherwise."""

    only_if_true: bool = False


def interpretations(line: Statement, scope: Scope) -> Iterator[Interpretation]:
    """The likeliest first. Raises TextError."""
    first = _Resolver(line, scope, {})
    yield first.interpretation()
    for choices in islice(_other_choices(first.options), _MOST_INTERPRETATIONS):
        yield _Resolver(line, scope, choices).interpretation()


def _other_choices(options: Mapping[str, int]) -> Iterator[dict[str, int]]:
    names = [name for name, count in options.items() if count > 1]
    for count in range(1, min(3, len(names)) + 1):
        if count == 2 and len(names) > 3:
            yield dict.fromkeys(names, 1)
        for chosen in combinations(names, count):
            for picks in product(*(range(1, options[name]) for name in chosen)):
                yield dict(zip(chosen, picks, strict=True))


class _Resolver:
    def __init__(self, line: Statement, scope: Scope, choices: Mapping[str, int]) -> None:
        self._line = line
        self._scope = scope
        self._choices = choices
        self._glossary = Glossary(line, scope)
        self._is_narrow = bool(choices.get(_COLUMNS))
        has_intercept = self._is_narrow and scope.notation.first_coefficient(True) == 0
        self._subscripts = Subscripts(line, self._glossary, has_intercept)
        self._indices = {key for key in _index_letters(line) if not self._glossary.own(key)}
        self._taken: list[Meaning] = []
        self.options: dict[str, int] = {}
        """How many meanings each name has."""

    def interpretation(self) -> Interpretation:
        sides = [self._resolved(side) for side in self._line.sides]
        if self._indices:
            outside = {index for side in sides for index in _outside_sums(side)}
            sides = [_with_indices(side, outside, frozenset()) for side in sides]
        line = replace(self._line, sides=tuple(sides))
        if any(_BETAHAT in tree.parts_of(op.GRADIENT)[1:] for tree in _walk_gradients(line)):
            line = self._at_estimate(line)
        scope = self._model(line) if self._scope.is_general else self._scope
        notes = tuple(dict.fromkeys(scope.notation.say(m.note) for m in self._taken if m.note))
        return Interpretation(line, scope, notes, any(m.only_if_true for m in self._taken))

    def _model(self, line: Statement) -> Scope:
        """A line about the predictor is about a straight line. One that names columns by number,
        as Xβ = β₀x₀ + β₁x₁ does, may be about a model with just those."""
        scope, last = self._scope, self._subscripts.last_column
        if last and scope.sizes["p"].name == "p":
            self.options[_COLUMNS] = 2
        if self._is_narrow:
            self._taken.append(Meaning(whole(last), only_if_true=True))
        if quantity("x") in scope.needs(line):
            return Scope.general(scope.notation, Size(2), has_intercept=True)
        if not self._is_narrow or not 1 < last <= _MOST_NUMBERED:
            return scope
        return Scope.general(
            scope.notation, Size(last), scope.notation.first_coefficient(True) == 0
        )

    def _at_estimate(self, line: Statement) -> Statement:
        """∂/∂β̂ treats β̂ as any vector, unless the line sets the gradient to 0."""
        if not line.relations or whole(0) in line.sides:
            return line

        def freed(tree: Tree) -> Tree:
            if isinstance(tree, Apply) and tree.applies(op.GRADIENT):
                return tree.changed(parts=(tree.parts[0].rewritten(_at_any_beta), tree.parts[1]))
            return _BETA.changed(written=tree, joint=tree.joint) if tree == _BETAHAT else tree

        return line.rewritten(freed)

    def _chosen(self, name: str, meanings: Sequence[Meaning]) -> Tree:
        self.options[name] = len(meanings)
        choice = min(self._choices.get(name, 0), len(meanings) - 1)
        if choice:
            self._taken.append(meanings[choice])
        return meanings[choice].tree

    def _resolved(self, tree: Tree) -> Tree:
        found = self._meant(tree)
        if found is tree:
            return tree
        return found.changed(span=tree.span, joint=tree.joint, bracketed=tree.bracketed)

    def _meant(self, tree: Tree) -> Tree:
        if isinstance(tree, Identifier) and tree.role is Role.UNRESOLVED:
            if tree.key in self._indices:
                return Identifier(tree.key, Role.INDEX)
            return self._chosen(tree.key, self._glossary.of(tree))
        if not isinstance(tree, Apply):
            return tree
        if tree.operator is op.SUBSCRIPT and (found := self._subscripted(tree)):
            return found
        if tree.operator is op.POWER and tree.parts[1] == whole(2):
            return self._squared(tree)
        parts = tuple(map(self._resolved, self._without_calls(tree)))
        if tree.operator is op.GRADIENT:
            return self._gradient(tree, *parts)
        if tree.operator is op.LEFT_OUT:
            return self._left_out(tree, *parts)
        if tree.operator is op.VARIANCE and any(map(self._is_sample, parts)):
            return _sample_covariance(parts[0], parts[-1]).changed(written=op.VARIANCE(*parts))
        if tree.operator is op.PRODUCT and len(parts) == 1:
            return parts[0]
        written = self._resolved(tree.written) if tree.written else None
        return tree.changed(parts=parts, written=written)

    def _is_sample(self, tree: Tree) -> bool:
        """Whether it is a column of given numbers, whose var( ) is R's since nothing is random."""
        if isinstance(tree, Identifier) and tree.role in (Role.COLUMN, Role.DEFINED):
            rows, columns = self._scope.shape_of(tree)
            is_given = all(n.role in (Role.COLUMN, Role.DEFINED) for n in self._scope.needs(tree))
            return is_given and columns == ONE != rows
        rows_typed = [row.parts_of(op.ROW) for row in tree.parts_of(op.MATRIX)]
        is_typed = bool(rows_typed) and not variables_in(tree)
        return tree == quantity("x") or (is_typed and all(len(row) == 1 for row in rows_typed))

    def _subscripted(self, tree: Apply) -> Tree | None:
        base, indices = tree.parts[0], [self._resolved(index) for index in tree.parts[1:]]
        if base.applies(op.ONES) or (isinstance(base, NumberLiteral) and base.value in (0, 1)):
            return (op.ZEROS if base == whole(0) else op.ONES)(*indices[:2])
        if not isinstance(base, Identifier) or not (meanings := self._subscripts.of(base, indices)):
            return None
        kind = indices[0].key if isinstance(indices[0], Identifier) else ""
        found = self._chosen(f"{base.key}_{kind}{len(indices)}", meanings)
        is_picked = isinstance(found, Apply) and not found.applies(op.IDENTITY, op.ALL_ONES)
        is_named = isinstance(found, Identifier) and found.role is Role.QUANTITY
        return (
            found.changed(written=op.SUBSCRIPT(base, *indices)) if is_picked or is_named else found
        )

    def _squared(self, tree: Apply) -> Tree:
        base = self._resolved(tree.parts[0])
        if base.applies(op.NORM):
            return op.SQUARED_NORM(*base.parts_of(op.NORM))
        square = tree.changed(parts=(base, whole(2)))
        if base == quantity("s"):
            return quantity("MSE").changed(written=square)
        if base == quantity("R"):
            meanings = self._glossary.of(Identifier("R²"))
            return self._chosen("R²", [*meanings, Meaning(square, "R is the R of QR")])
        return square

    def _without_calls(self, tree: Apply) -> Sequence[Tree]:
        """Its parts, where the brackets of e(β), I(3) and C(A) are not products."""
        if tree.operator is not op.PRODUCT:
            return tree.parts
        parts: list[Tree] = []
        for part in tree.parts:
            is_next = part.joint in (Joint.TOUCH, Joint.SPACE)
            called = parts and is_next and self._called(parts[-1], part)
            parts[len(parts) - bool(called) :] = [called or part]
        return parts

    def _called(self, head: Tree, argument: Tree) -> Tree | None:
        if isinstance(argument, Apply) and not argument.bracketed and argument.operator.is_mark:
            inner = self._called(head, argument.parts[0])
            parts = (inner, *argument.parts[1:])
            return argument.changed(parts=parts, joint=head.joint) if inner else None
        if (
            not isinstance(head, Identifier)
            or not argument.bracketed
            or self._glossary.own(head.key)
        ):
            return None
        if any(name.role is not Role.UNRESOLVED for name in (head, *variables_in(argument))):
            return None
        spelt, names = self._glossary.spellings, [name.key for name in variables_in(argument)]
        meant = {spelt.get(name) for name in names}
        is_size = meant <= {"n", "p"} and not argument.applies(op.MATRIX, op.PRODUCT)
        if head.key == "I" and is_size:
            return op.IDENTITY(argument).changed(joint=head.joint)
        if head.key in ("C", "N") and self._glossary.is_about_spaces(head.key, argument):
            space = op.COLUMN_SPACE if head.key == "C" else op.NULL_SPACE
            return space(argument.changed(bracketed=False)).changed(joint=head.joint)
        if head.key == "r" and names and all(name.isupper() for name in names):
            return op.RANK(argument.changed(bracketed=False)).changed(joint=head.joint)
        is_loss = head.key in _LOSSES and isinstance(argument, Identifier) and names != ["x"]
        key = "SSE" if is_loss else spelt.get(head.key)
        if key not in ("e", "SSE") or not meant & {"beta", "betahat"} or meant & {"X", "y"}:
            return None
        at = self._resolved(argument).changed(bracketed=False)
        missed = op.SUM(quantity("y"), op.NEGATIVE(op.PRODUCT(quantity("X"), at)))
        error: Tree = quantity("epsilon") if at == _BETA else missed
        written = op.PRODUCT(head if is_loss else quantity(key), at.changed(bracketed=True))
        found = error if key == "e" else op.PRODUCT(op.TRANSPOSE(error), error)
        return found.changed(written=written, joint=head.joint, span=written.span)

    def _gradient(self, tree: Apply, function: Tree, by: Tree) -> Tree:
        function = function.rewritten(self._opened)
        if by.applies(op.BLANK):
            names = variables_in(function)
            vectors = [name for name in names if name.role in (Role.ANY_VECTOR, Role.ANY_NUMBER)]
            vectors.sort(key=lambda name: (name.role is Role.ANY_NUMBER, name.key not in "xwβb"))
            needs = self._scope.needs(function)
            if _BETA in needs or any(
                n.key in _AT_ANY_BETA and n.role is Role.QUANTITY for n in names
            ):
                by = _BETA
            elif _BETAHAT in names or vectors:
                by = _BETAHAT if _BETAHAT in names else vectors[0]
            elif self._scope.counts:
                by = _BETA
            else:
                raise TextError("There is no letter to differentiate by.", tree.span.start)
        if (by.parts_of(op.SUBSCRIPT) or (by,))[0] == _BETA:
            function = function.rewritten(_at_any_beta)
        return tree.changed(parts=(function, by))

    def _opened(self, tree: Tree) -> Tree:
        """A user's name as what it stands for, so that an e in it can become e(β)."""
        if isinstance(tree, Identifier) and tree.role is Role.DEFINED:
            definition = self._scope.definitions[tree.key]
            if quantity("yhat") in definition.needs:
                spend(500)
                return definition.resolved.rewritten(self._opened).changed(written=tree)
        return tree

    def _left_out(self, tree: Apply, base: Tree, index: Tree) -> Tree:
        """ŷ₍ᵢ₎ still has a row for each observation, and X₍ᵢ₎ has no dependent columns."""
        written = tree.changed(parts=(base, index))
        if base == quantity("yhat"):
            found = op.PRODUCT(quantity("X"), op.LEFT_OUT(_BETAHAT, index))
            return found.changed(written=written)
        if isinstance(base, Identifier) and base in (quantity("X"), _BETAHAT):
            return op.LEFT_OUT(quantity(f"{base.key}_*"), index).changed(written=written)
        return written


def _sample_covariance(u: Tree, v: Tree) -> Tree:
    centred = op.SUM(u, op.NEGATIVE(op.MEAN(u)))
    degrees = op.SUM(op.CALLED["nrow"](u), op.NEGATIVE(whole(1)))
    return op.PRODUCT(op.TRANSPOSE(centred), v.changed(joint=Joint.SPACE), op.RECIPROCAL(degrees))


def _at_any_beta(tree: Tree) -> Tree:
    if isinstance(tree, Identifier) and tree.role is Role.QUANTITY and tree.key in _AT_ANY_BETA:
        meaning = in_quantities(_AT_ANY_BETA[tree.key])
        return meaning.changed(written=tree, joint=tree.joint, span=tree.span)
    return tree


def _walk_gradients(line: Statement) -> Iterator[Tree]:
    """Each gradient, as if it were by the whole vector."""
    for tree in line.walk():
        if parts := tree.parts_of(op.GRADIENT):
            yield op.GRADIENT(parts[0], (parts[1].parts_of(op.SUBSCRIPT) or parts[1:])[0])


def _index_letters(line: Statement) -> Iterator[str]:
    for tree in line.walk():
        if isinstance(tree, Apply) and tree.applies(op.SUBSCRIPT, op.INDEX, op.LEFT_OUT):
            names = (name.key for index in tree.parts[1:] for name in variables_in(index))
            is_size = tree.parts[0] in (Identifier("I"), Identifier("J"), whole(1))
            yield from (name for name in names if name in "ijkl" and not is_size)
        elif (parts := tree.parts_of(op.SERIES)) and isinstance(parts[1], Identifier):
            yield parts[1].key


def _outside_sums(tree: Tree) -> Iterator[Identifier]:
    if isinstance(tree, Identifier) and tree.role is Role.INDEX:
        yield tree
    elif isinstance(tree, Apply) and tree.operator is not op.SERIES:
        for part in tree.parts:
            yield from _outside_sums(part)


def _with_indices(tree: Tree, outside: set[Identifier], taken: frozenset[Tree]) -> Tree:
    """A sum that names no index is over one that the rest of the line does not use."""
    if not isinstance(tree, Apply):
        return tree
    parts = list(tree.parts)
    if tree.operator is op.SERIES:
        if parts[1].applies(op.BLANK):
            uses = Counter(_outside_sums(parts[0]))
            inner = sorted(uses, key=uses.__getitem__)
            every = inner or list(dict.fromkeys(op.free_indices(parts[0])))
            unused = [index for index in every if index not in outside and index not in taken]
            nested = any(part.applies(op.SERIES) for part in parts[0].walk())
            parts[1] = (unused or every or parts[1:2])[0 if nested else -1]
        taken |= {parts[1]}
    return tree.changed(parts=tuple(_with_indices(part, outside, taken) for part in parts))
