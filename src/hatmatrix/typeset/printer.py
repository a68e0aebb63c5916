"""Walks an expression in the order that it was built, and writes it in a dialect."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from hatmatrix.algebra import Expression, Line, nodes
from hatmatrix.notation import Glyph, NumberStyle
from hatmatrix.typeset.dialect import Dialect
from hatmatrix.typeset.letters import Context, Letters
from hatmatrix.typeset.numbers import NumberWriter, Spot, dots, shown


class Binding(IntEnum):
    SUM = 0
    PRODUCT = 1
    POWER = 2
    ATOM = 3


class Written(NamedTuple):
    pieces: Sequence[str]
    """A line may break between them."""

    binding: Binding = Binding.ATOM
    negative: bool = False
    """A minus sign belongs in front, and is not yet among the pieces."""

    digits: str | None = None
    """What it is, if it is just a number. Empty if it only starts with one."""

    tall: bool = False
    denominator: str = ""
    """The 1/d that was taken out of a matrix, and is not yet among the pieces."""


class Printer:
    def __init__(self, dialect: Dialect, context: Context, shapes: bool = False) -> None:
        self._d = dialect
        self._context = context
        self._shapes = shapes
        self._letters = Letters(dialect, context)
        self._numbers = NumberWriter(dialect)
        self._tidy = False

    @property
    def spots(self) -> list[Spot]:
        return self._numbers.spots

    def expression(self, expression: Expression) -> str:
        return self._d.beside(*self._signed(self._write(expression)))

    def line(self, line: Line) -> str:
        return self._d.line(self._sides(line))

    def prose(self, parts: Iterable[str | Expression | Line]) -> str:
        d = self._d

        def written(part: str | Expression | Line) -> str:
            if isinstance(part, str):
                return d.words(part)
            if isinstance(part, Line):
                return d.inline(d.beside(*(piece for side in self._sides(part) for piece in side)))
            return d.inline(self.expression(part))

        return "".join(map(written, parts))

    def _sides(self, line: Line) -> list[list[str]]:
        """An = beside a rounded number becomes ≈."""
        sides: list[list[str]] = []
        was_rounded = False
        for k, side in list(enumerate(line.sides))[line.continues :]:
            if k and self._repeats(line.sides[k - 1], side):
                continue
            self._numbers.rounded = False
            pieces = list(self._signed(self._write(side)))
            if k:
                relation = line.relations[k - 1]
                rounded = relation == "=" and (was_rounded or self._numbers.rounded)
                pieces[0] = self._d.beside(self._d.sign("≈" if rounded else relation), pieces[0])
            sides.append(pieces)
            was_rounded = self._numbers.rounded
        return sides

    def _repeats(self, previous: Expression, side: Expression) -> bool:
        """Whether `side` gives as decimals what was already written that way."""
        if _manner(side) != "decimals" or _manner(previous) != "value":
            return False
        value = self._context.values.of(side)
        corner = value.entries(*([k for k in shown(size) if k is not None] for size in value.shape))
        numbers = [number for row in corner for number in row]
        if len(numbers) == 1:
            return not self._context.style.numeral(numbers[0], value.exact).denominator
        return self._context.style.factored(numbers, value.exact)[0] == 1

    def _signed(self, written: Written) -> Sequence[str]:
        sign = self._d.sign("−") if written.negative else ""
        return [self._d.beside(sign, written.denominator, written.pieces[0]), *written.pieces[1:]]

    def _operand(self, written: Written, binding: Binding) -> str:
        body = self._d.beside(*self._signed(written))
        return self._d.brackets(body) if written.negative or written.binding < binding else body

    def _shaped(self, body: str, rows: Expression, columns: Expression) -> str:
        return self._d.shaped(body, self._letters.shape(rows, columns)) if self._shapes else body

    def _write(self, expression: Expression) -> Written:
        d, args = self._d, expression.args
        match expression:
            case nodes.ShownMatrix() | nodes.ShownScalar():
                return self._shown(expression)
            case sympy.Inverse() | sympy.Transpose() | sympy.Pow() | sympy.MatPow():
                return self._raised(expression)
            case sympy.Mul():
                return self._product(expression)
            case sympy.Add():
                return self._sum(args)
            case sympy.Rational():
                if expression.q == 1:
                    return self._number(str(abs(expression.p)), expression.p < 0)
                fraction = d.fraction(str(abs(expression.p)), str(expression.q))
                return Written([fraction], Binding.PRODUCT, expression.p < 0, digits="")
            case MatrixElement() if isinstance(args[0], sympy.MatrixSymbol):
                return Written([self._letters.element(*args)])
            case MatrixElement() if args[0].shape == (1, 1):
                return self._write(args[0])
            case MatrixElement():
                sizes = zip(args[1:], args[0].shape, strict=True)
                indices = [self._letters.index(index, size) for index, size in sizes if size != 1]
                return Written(
                    [d.scripts(d.brackets(self.expression(args[0]), "["), d.beside(*indices))]
                )
            case nodes.Array():
                rows = [[self.expression(item) for item in row] for row in args[0]]
                return Written([d.matrix(rows, int(args[1]))], tall=True)
            case sympy.Sum():
                index, low, high = args[1]
                start = d.beside(self.expression(index), d.sign("="), str(low + 1))
                sign = d.scripts(d.sign("∑"), start, self.expression(high + 1))
                body = self._operand(self._write(args[0]), Binding.PRODUCT)
                return Written([d.beside(sign, body)], Binding.PRODUCT)
            case sympy.Trace() | sympy.Determinant():
                word = d.operator("tr" if isinstance(expression, sympy.Trace) else "det")
                return Written(
                    [d.beside(word, self._operand(self._write(args[0]), Binding.ATOM))],
                    Binding.PRODUCT,
                )
            case nodes.SquaredLength():
                return Written(
                    [d.scripts(d.brackets(self.expression(args[0]), "‖"), above="2")], Binding.POWER
                )
            case nodes.Gradient() | nodes.Hessian():
                order = "2" if isinstance(expression, nodes.Hessian) else ""
                nabla = d.scripts(d.sign("∇"), self._letters.symbol("beta", bold=True), order)
                return Written(
                    [d.beside(nabla, d.brackets(self.expression(args[0])))], Binding.PRODUCT
                )
        body = self._leaf(expression)
        return Written([self._shaped(body, *expression.shape) if expression.is_Matrix else body])

    def _leaf(self, expression: Expression) -> str:
        match expression:
            case nodes.Words():
                return self._d.name(expression.name)
            case sympy.Identity() | sympy.ZeroMatrix():
                return self._d.letter(Glyph("I" if expression.is_Identity else "0"), bold=True)
            case sympy.Symbol() if expression == nodes.DOTS:
                return self._d.sign("⋯")
            case sympy.Symbol() | sympy.MatrixSymbol():
                return self._letters.symbol(expression.name, bold=expression.is_Matrix)
        raise TypeError(f"{type(expression).__name__} cannot be written")

    def _number(self, digits: str, negative: bool) -> Written:
        return Written([digits], negative=negative, digits=digits)

    def _raised(self, expression: Expression) -> Written:
        d, base = self._d, expression.args[0]
        if isinstance(expression, sympy.Transpose):
            if isinstance(base, sympy.MatrixSymbol):
                body = self._shaped(self._letters.transposed(self._leaf(base)), *expression.shape)
            else:
                body = self._letters.transposed(self._operand(self._write(base), Binding.ATOM))
        elif expression.exp == sympy.S.Half:
            body = d.root(self.expression(base))
        else:
            operand = self._operand(self._write(base), Binding.ATOM)
            body = d.scripts(operand, above=self.expression(expression.exp))
        return Written([body], Binding.POWER)

    def _product(self, expression: Expression) -> Written:
        d, args = self._d, expression.args
        if len(args) == 2 and isinstance(args[1], sympy.Pow) and args[1].exp == -1:
            fraction = d.fraction(self.expression(args[0]), self.expression(args[1].base))
            return Written([fraction], Binding.PRODUCT, digits="", tall=True)
        factors = list(_factors(expression))
        negated = factors[0] == -1
        written = [self._write(factor) for factor in factors[negated:]]
        first = written[0]
        if self._tidy and any(factor.digits == "0" for factor in written):
            return self._number("0", False)
        if self._tidy or not negated:
            negated, written[0] = negated != first.negative, first._replace(negative=False)
        if self._tidy and first.digits == "1" and len(written) > 1:
            del written[0]
        # Denominators move to the front, behind any other numbers, as a person would put them.
        fronts = [Written([f.denominator], digits="") for f in written if f.denominator]
        leading = len(list(takewhile(lambda factor: factor.digits is not None, written)))
        written = [factor._replace(denominator="") for factor in written]
        written[leading:leading] = fronts
        pieces: list[str] = []
        for k, factor in enumerate(written):
            bare = factor.binding > Binding.SUM and not factor.negative
            parts = list(factor.pieces) if bare else [self._operand(factor, Binding.PRODUCT)]
            if k and bare and factor.digits is not None:
                parts[0] = d.beside(d.sign("·"), parts[0])
            if k and not (factor.tall and written[k - 1].tall and written[k - 1].digits is None):
                parts[0] = d.beside(pieces.pop(), parts[0])
            pieces += parts
        return Written(pieces, Binding.PRODUCT, negated, None if first.digits is None else "")

    def _sum(self, terms: Sequence[Expression]) -> Written:
        d = self._d
        written = [self._write(term) for term in terms]
        if self._tidy:
            written = [term for term in written if term.digits != "0"] or [self._number("0", False)]
        if len(written) == 1:
            return written[0]
        pieces = list(self._signed(written[0]))
        for term in written[1:]:
            sign = d.sign("−" if term.negative else "+")
            pieces += [d.beside(sign, term.denominator, term.pieces[0]), *term.pieces[1:]]
        return Written(pieces, Binding.SUM)

    def _shown(self, expression: Expression) -> Written:
        d, (meaning, manner, *details) = self._d, expression.args
        match manner.name:
            case "value":
                return self._value(meaning, self._context.style)
            case "decimals":
                return self._value(meaning, replace(self._context.style, decimals=True))
            case "entries":
                return self._entries(meaning)
            case "bracket":
                return Written([d.brackets(self.expression(meaning))])
            case "alias":
                return self._write(details[0])
            case "function":
                return Written(
                    [d.beside(self._leaf(details[0]), d.brackets(self._leaf(details[1])))]
                )
        outer, self._tidy = self._tidy, True
        written = self._write(meaning)
        self._tidy = outer
        return written

    def _value(self, meaning: Expression, style: NumberStyle) -> Written:
        value = self._context.values.of(meaning)
        if value.shape == (1, 1):
            numeral = style.numeral(value.scalar, value.exact)
            body = self._numbers.scalar(meaning, value, replace(numeral, negative=False))
            simple = numeral.denominator is None and numeral.exponent is None
            binding = Binding.ATOM if simple else Binding.PRODUCT
            return Written([body], binding, numeral.negative, numeral.digits if simple else "")
        factor, matrix = self._numbers.matrix(meaning, value, style)
        binding = Binding.PRODUCT if factor else Binding.ATOM
        return Written([self._shaped(matrix, *value.shape)], binding, tall=True, denominator=factor)

    def _entries(self, meaning: Expression) -> Written:
        across = isinstance(meaning, sympy.Transpose)
        vector = meaning.args[0] if across else meaning
        count = self._context.values.whole(vector.shape[0])
        cells = [
            self._d.sign(dots(0, None) if across else dots(None, 0))
            if k is None
            else self._letters.element(vector, sympy.Integer(k), sympy.Integer(0))
            for k in shown(count)
        ]
        if count == 1:
            return Written(cells)
        rows, shape = ([cells], (1, count)) if across else ([[cell] for cell in cells], (count, 1))
        return Written([self._shaped(self._d.matrix(rows), *shape)], tall=True)


def _manner(expression: Expression) -> str | None:
    is_shown = isinstance(expression, nodes.ShownMatrix | nodes.ShownScalar)
    return expression.args[1].name if is_shown else None


def _factors(product: Expression) -> Iterator[Expression]:
    """Products within products need no brackets. A fraction stays whole."""
    for factor in product.args:
        is_fraction = isinstance(factor, sympy.Mul) and isinstance(factor.args[-1], sympy.Pow)
        if isinstance(factor, sympy.Mul) and not (is_fraction and factor.args[-1].exp == -1):
            yield from _factors(factor)
        else:
            yield factor
