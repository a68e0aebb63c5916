"""One plain sentence for each coefficient, about what it does to the prediction."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flint import arb, fmpq

from hatmatrix.exact.rationals import Rational, nearly
from hatmatrix.notation import NumberStyle, decimal, listed
from hatmatrix.notation.alike import grouped
from hatmatrix.regression import Fit
from hatmatrix.regression.coding import Column, Part
from hatmatrix.regression.scales import Logarithm, logarithm_of, powers_in
from hatmatrix.summary.changes import Change, change_in, level_of, zero_of
from hatmatrix.syntax import Node, book_label, names_in
from hatmatrix.syntax.arithmetic import exact_constant
from hatmatrix.syntax.tree import (
    Binary,
    Call,
    Function,
    Name,
    Operator,
    Option,
    PolyColumn,
    unwrapped,
)

_MOST_NAMED = 3
_LARGEST_EXPONENT = 600


class _Product(NamedTuple):
    """A column as what is multiplied in it. A square is the same part twice."""

    column: Column
    parts: tuple[Part, ...]

    def beyond(self, other: "_Product") -> list[Part] | None:
        """What is left on dividing by another, or None if that does not go."""
        rest = list(self.parts)
        for part in other.parts:
            if part not in rest:
                return None
            rest.remove(part)
        return rest


def coefficient_meanings(fit: Fit) -> list[str]:
    """In the order of X's columns. They speak of predictions, and claim no cause."""
    meanings = _Meanings(fit)
    return [meanings.of(j) for j in range(fit.p)]


class _Meanings:
    def __init__(self, fit: Fit) -> None:
        self._fit, self._design = fit, fit.design
        model = self._design.model
        self._log = logarithm_of(model.response)
        self._outcome = f"the predicted {book_label(self._log.of if self._log else model.response)}"
        self._response = book_label(model.response)
        columns = [*self._design.columns, *map(Column.of, model.offsets)]
        self._numeric = {p.variable for c in columns for p in c.parts if p.level is None}
        self._products = [_Product(column, tuple(self._factors(column))) for column in columns]

    def of(self, j: int) -> str:
        fit, own = self._fit, self._products[j]
        for dependency in () if fit.ridge else fit.dependencies:
            if fit.null_vector(dependency)[j, 0]:
                relation = dependency.text(NumberStyle(typed_decimals=fit.design.has_decimals))
                return f"It has no meaning of its own, since {relation} in every row."
        value, distinct = fit.beta[j, 0], list(dict.fromkeys(own.parts))
        groups = [part for part in distinct if self._is_group(part, own)]
        moving = [part for part in own.parts if part not in groups]
        where = [level_of(part.variable, part.level) for part in groups if part.level]
        if self._is_constant(own):
            return self._level(value * fit.X[0, j], own, where)
        if not moving:
            return self._level(value, own, where)
        if any(isinstance(part.variable, PolyColumn) for part in moving):
            return self._added(value, own, "It is one piece of a curve, and has no unit of its own")
        if len(set(moving)) < len(moving) > 2:
            return self._added(value, own, "It shapes the curve together with the other powers")
        if len(set(moving)) < len(moving):
            claim = self._bend(value, moving[0], self._is_parabola(own))
        elif any(map(self._is_curved, moving)):
            claim = self._slope(value, moving)
        elif len(moving) == 1 and (knot := self._knot(moving[0])):
            verb = "falls" if value < 0 else "rises"
            claim = f"Past {knot[0]} = {knot[1]}, the slope of {self._response} in {knot[0]}"
            claim += f" {verb} by {_written(abs(value))}"
            return f"{claim}{_when([*where, *self._at(own)])}."
        else:
            claim = self._effect(value, [change_in(part, self._design) for part in moving])
        return f"{claim}{_when([*where, *self._at(own)])}{self._besides(own, groups)}."

    def _factors(self, column: Column) -> Iterator[Part]:
        """x² counts as x·x only beside another use of x. Alone, it is just a predictor."""
        for part in column.parts:
            factors = [part.variable] if part.level else powers_in(part.variable)
            others = (powers_in(node) for node in self._numeric - {part.variable})
            if any(set(factors) & set(other) for other in others):
                yield from (Part(factor, part.level) for factor in factors)
            else:
                yield part

    def _is_constant(self, own: _Product) -> bool:
        """Whether it is a typed column of ones, or the like."""
        fit, vector = self._fit, self._design.matrix([own.column])
        return len(own.parts) == 1 and fit.n > 1 and vector.equals(fit.ones)

    def _is_group(self, part: Part, own: _Product) -> bool:
        """Whether every level has a column here, so that this one is compared with none."""
        if part.level is None:
            return False
        baseline = Part(part.variable, self._design.factor_levels[part.variable][0])
        wanted = tuple(baseline if each == part else each for each in own.parts)
        return any(other.parts == wanted for other in self._products)

    def _is_curved(self, part: Part) -> bool:
        return any(product.parts.count(part) > 1 for product in self._products)

    def _knot(self, part: Part) -> tuple[str, str] | None:
        """The x and the c of pmax(x − c, 0)."""
        match unwrapped(part.variable):
            case Call(Function.PMAX, Binary(Operator.MINUS, Name(x), c), (Option(_, floor),)) if (
                exact_constant(floor) == 0 and not names_in(c)
            ):
                return x, book_label(c)
        return None

    def _is_parabola(self, own: _Product) -> bool:
        """Whether x is in just this square and its own column."""
        sharing = [p.parts for p in self._products if p.column.sources & own.column.sources]
        return len(own.parts) == 2 and sorted(sharing, key=len) == [own.parts[:1], own.parts]

    def _at(self, own: _Product) -> list[str]:
        """Where the columns that multiply this one are 0, and so add nothing to it."""
        rests = (other.beyond(own) for other in self._products)
        return self._zeros([rest for rest in rests if rest])

    def _zeros(self, products: Sequence[Sequence[Part]]) -> list[str]:
        """Conditions that make every one of the products 0."""
        chosen: dict[Node, str] = {}
        levels = self._design.factor_levels
        for product in sorted(products, key=len):
            # A baseline's own dummy is 1 where the others are 0.
            parts = [p for p in product if p.level is None or p.level != levels[p.variable][0]]
            if not any(part.variable in chosen for part in parts):
                part = min(parts or product, key=lambda part: part.level is not None)
                chosen[part.variable] = zero_of(part, self._design)
        return list(dict.fromkeys(chosen.values()))

    def _besides(self, own: _Product, groups: Sequence[Part]) -> str:
        """What is held fixed, and the columns that cannot be, since they are made of the same."""
        sources, variables = own.column.sources, {part.variable for part in own.parts}
        fixed: dict[str, None] = {}
        tied: dict[str, None] = {}
        for other in self._products:
            if other.beyond(own) is not None or self._is_constant(other):
                continue
            for part in other.parts:
                if part.variable in variables:
                    continue
                if sources.isdisjoint(names_in(part.variable)):
                    fixed |= dict.fromkeys(names_in(part.variable))
                else:
                    tied[Column((part,)).label] = None
        rests = (rest for other in self._products for rest in other.beyond(own) or ())
        pinned = {name for part in (*rests, *groups) for name in names_in(part.variable)}
        names = [name for name in fixed if name not in pinned]
        held = listed(names) if len(names) <= _MOST_NAMED else "the other predictors"
        text = f", with {held} held fixed" if names else ""
        return text + (f", apart from what comes through {listed([*tied], 3)}" if tied else "")

    def _level(self, value: Rational, own: _Product, where: list[str]) -> str:
        variables = {part.variable for part in own.parts}

        def is_on(other: _Product) -> bool:
            return all(part in own.parts for part in other.parts if part.variable in variables)

        others = (o for o in self._products if is_on(o) and not self._is_constant(o))
        rests = [rest for o in others if (rest := [p for p in o.parts if p not in own.parts])]
        zeros = self._zeros(rests)
        names = {name for rest in rests for part in rest for name in names_in(part.variable)}
        is_curve = any(isinstance(part.variable, PolyColumn) for rest in rests for part in rest)
        if is_curve and self._is_mean(value, where):
            return f"It is the mean of {self._response} over the data."
        if is_curve or len(zeros) > min(len(names), _MOST_NAMED + 1):
            zeros = ["every other column is 0"]
        number = self._factor(value) if self._log else _written(value)
        return f"{_capital(self._outcome)} is {number}{_when([*where, *zeros])}."

    def _is_mean(self, value: Rational, where: Sequence[str]) -> bool:
        fit = self._fit
        return not where and not fit.design.offset and (value - fit.mean) ** 2 <= fit.noise

    def _slope(self, value: Rational, moving: Sequence[Part]) -> str:
        """Along a curve, a coefficient is a slope at one place, and not the effect of a step."""
        along = next(filter(self._is_curved, moving))
        slope = f"the slope of the curve of {self._response} against {book_label(along.variable)}"
        changes = [change_in(part, self._design) for part in moving if part != along]
        if not changes:
            return f"{_capital(slope)} is {_written(value)}"
        amount = _written(math.prod((change.size for change in changes), start=value))
        if len(changes) == 1:
            return f"{_capital(changes[0].words)} adds {amount} to {slope}"
        steps = listed([f"“{change.words}”" for change in changes])
        return f"The interaction of {steps} adds {amount} to {slope}"

    def _effect(self, value: Rational, changes: Sequence[Change]) -> str:
        if len(changes) == 1:
            return f"{_capital(changes[0].words)} {self._moves(value * changes[0].size)}"
        *firsts, last = changes
        for change in changes:
            value *= change.size
        if len(firsts) == 1:
            target = f"the effect of {firsts[0].words}"
        else:
            target = f"the interaction of {listed([f'“{change.words}”' for change in firsts])}"
        if self._log:
            factor = self._factor(value)
            ending = f"multiplies by {factor} {target}, which is a factor on {self._outcome}"
        elif value < 0:
            ending = f"takes {_written(-value)} from {target} on {self._outcome}"
        else:
            ending = f"adds {_written(value)} to {target} on {self._outcome}"
        return f"{_capital(last.words)} {ending}"

    def _moves(self, step: Rational) -> str:
        if not step:
            return f"leaves {self._outcome} as it is"
        verb = "raises" if step > 0 else "lowers"
        if not self._log:
            return f"{verb} {self._outcome} by {_written(abs(step))}"
        exponent = _exponent(self._log, step)
        if abs(exponent) > 1:
            return f"multiplies {self._outcome} by {self._factor(step)}"
        return f"{verb} {self._outcome} by {_written(abs(100 * exponent.expm1().mid().fmpq()))}%"

    def _bend(self, value: Rational, part: Part, is_parabola: bool) -> str:
        name, response = book_label(part.variable), self._response
        if not value:
            return f"The curve of {response} against {name} does not bend"
        way, verb = ("upward", "rises") if value > 0 else ("downward", "falls")
        claim = (
            f"The curve of {response} against {name} bends {way}: its slope {verb} by "
            f"{_written(abs(2 * value))} for each extra unit of {name}"
        )
        if not is_parabola:
            return claim
        slope = self._fit.beta[[p.parts for p in self._products].index((part,)), 0]
        return f"{claim}, and is 0 at {name} = {_written(-slope / (2 * value))}"

    def _added(self, value: Rational, own: _Product, opening: str) -> str:
        term = f"{_written(value)} × {own.column.label}"
        return f"{opening}: it adds {term} to the predicted {self._response}."

    def _factor(self, value: Rational) -> str:
        assert self._log
        exponent = _exponent(self._log, value)
        if abs(exponent) > _LARGEST_EXPONENT:
            return f"exp({_written(exponent.mid().fmpq())})"
        # A factor near 1 needs the digits that tell it from 1.
        zeros = max(0, -int(float(abs(exponent).log_base(10)))) if value else 0
        return _written(exponent.exp().mid().fmpq(), min(4 + zeros, 12))


def _exponent(log: Logarithm, value: Rational) -> arb:
    return arb(nearly(value)) * log.of_base


def _when(conditions: Sequence[str]) -> str:
    return f" when {listed(conditions, len(conditions))}" if conditions else ""


def _written(value: Rational | fmpq, digits: int = 4) -> str:
    return grouped(decimal(value, digits=digits).bare)


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]
