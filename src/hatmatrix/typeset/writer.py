"""Walks an expression in the order that it was built, and writes it as a tree of parts."""

from dataclasses import replace

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from hatmatrix.algebra import Expression, Values, nodes, symbols
from hatmatrix.algebra.nodes import Manner, manner_of
from hatmatrix.notation import Glyph, NumberStyle
from hatmatrix.regression import Matrix
from hatmatrix.typeset.elision import MOST_SHOWN, dots, shown
from hatmatrix.typeset.inspection import factors_of, is_fraction, name_of
from hatmatrix.typeset.letters import Context, Letters
from hatmatrix.typeset.numbers import NumberWriter, SignificantStyle
from hatmatrix.typeset.parts import (
    Bracketed,
    Dimensioned,
    Lettered,
    OperatorName,
    Part,
    Quoted,
    Radical,
    Scripted,
    Sign,
    Spotted,
    Stacked,
    beside,
    table,
)
from hatmatrix.typeset.precedence import (
    Binding,
    Written,
    added,
    operand,
    product,
    signed,
    whole_number,
)
from hatmatrix.typeset.roots import as_roots, cell_part, over_roots

Kept = dict[tuple[Expression, bool], Written]
"""Parts with none of the student's numbers in them, as they were last written."""


class Writer:
    """Turns expressions into parts."""

    def __init__(
        self,
        context: Context,
        numbers: NumberWriter,
        shapes: bool,
        kept: Kept | None = None,
    ) -> None:
        self._context = context
        self._shapes = shapes
        self._letters = Letters(context)
        self._numbers = numbers
        self._tidy = False
        self._kept = {} if kept is None else kept
        self.lookups = 0
        """How often the student's numbers have been needed."""

    def pieces(self, expression: Expression) -> list[Part]:
        """A line may break between them."""
        return signed(self._write(expression))

    def expression(self, expression: Expression) -> Part:
        return beside(*self.pieces(expression))

    def _operand(self, expression: Expression, binding: Binding) -> Part:
        return operand(self._write(expression), binding)

    def _shaped(self, body: Part, rows: Expression, columns: Expression) -> Part:
        return Dimensioned(body, self._letters.shape(rows, columns)) if self._shapes else body

    @property
    def _values(self) -> Values:
        self.lookups += 1
        return self._context.values

    def _write(self, expression: Expression) -> Written:
        key, before = (expression, self._tidy), self.lookups
        written = self._kept.get(key)
        if written is None:
            written = self._write_afresh(expression)
            if self.lookups == before:
                self._kept[key] = written
        return written

    def _write_afresh(self, expression: Expression) -> Written:
        args, manner = expression.args, manner_of(expression)
        if manner not in (None, Manner.NAMED):
            return self._shown(expression, manner)
        match expression:
            case sympy.Inverse() | sympy.Transpose() | sympy.Pow() | sympy.MatPow():
                return self._raised(expression)
            case sympy.Mul():
                return self._product(expression)
            case sympy.Add():
                return added(list(map(self._write, args)), self._tidy)
            case sympy.Rational():
                if expression.q == 1:
                    return whole_number(str(abs(expression.p)), expression.p < 0)
                fraction = Stacked(str(abs(expression.p)), str(expression.q))
                return Written([fraction], Binding.PRODUCT, expression.p < 0, digits="")
            case MatrixElement() if name := name_of(args[0]):
                return Written([self._letters.element(name, *args)])
            case MatrixElement() if args[0].shape == (1, 1):
                return self._write(args[0])
            case MatrixElement():
                matrix = Bracketed(self.expression(args[0]), "[")
                return Written([Scripted(matrix, self._letters.indices(*args))])
            case nodes.Beside():
                return Written([table([list(map(self.expression, args[1:]))], 1)])
            case nodes.Expectation() | nodes.Variance():
                word = OperatorName("Var" if isinstance(expression, nodes.Variance) else "E")
                return Written([beside(word, Bracketed(self.expression(args[0])))])
            case nodes.Array():
                rows = [[self.expression(item) for item in row] for row in args[0]]
                return Written([table(rows, int(args[1]))], tall=True)
            case sympy.Sum():
                index, low, high = args[1]
                count = symbols.n if high == symbols.last else high + 1
                start = beside(self.expression(index), Sign("="), str(low + 1))
                sign = Scripted(Sign("∑"), start, self.expression(count))
                body = self._operand(args[0], Binding.PRODUCT)
                return Written([beside(sign, body)], Binding.PRODUCT)
            case sympy.Trace() | sympy.Determinant():
                word = OperatorName("tr" if isinstance(expression, sympy.Trace) else "det")
                return Written(
                    [beside(word, self._operand(args[0], Binding.ATOM))],
                    Binding.PRODUCT,
                )
            case nodes.SquaredLength():
                return Written(
                    [Scripted(Bracketed(self.expression(args[0]), "‖"), above="2")], Binding.POWER
                )
            case nodes.Gradient() | nodes.Hessian():
                order = "2" if isinstance(expression, nodes.Hessian) else ""
                nabla = Scripted(Sign("∇"), self._letters.symbol("beta", bold=True), order)
                return Written(
                    [beside(nabla, Bracketed(self.expression(args[0])))], Binding.PRODUCT
                )
        body = self._leaf(expression)
        return Written([self._shaped(body, *expression.shape) if expression.is_Matrix else body])

    def _leaf(self, expression: Expression) -> Part:
        match expression:
            case nodes.Words():
                return Quoted(expression.name)
            case nodes.Letter():
                return self._letters.typed(expression.name)
            case nodes.ShownMatrix() | nodes.ShownScalar():
                name, index = expression.args[2].name, self._letters.index(*expression.args[3])
                return self._letters.symbol(name, bold=expression.is_Matrix, index=index)
            case sympy.Identity() | sympy.ZeroMatrix():
                return Lettered(Glyph("I" if expression.is_Identity else "0"), bold=True)
            case sympy.Symbol() if expression == nodes.DOTS:
                return Sign("⋯")
            case sympy.Symbol() | sympy.MatrixSymbol():
                return self._letters.symbol(expression.name, bold=expression.is_Matrix)
        raise TypeError(f"{type(expression).__name__} cannot be written")

    def _raised(self, expression: Expression) -> Written:
        base = expression.args[0]
        if isinstance(expression, sympy.Transpose):
            if name_of(base):
                body = self._shaped(self._letters.transposed(self._leaf(base)), *expression.shape)
            else:
                body = self._letters.transposed(self._operand(base, Binding.ATOM))
        elif expression.exp == sympy.S.Half:
            body = Radical(self.expression(base))
        else:
            exponent = self.expression(expression.exp)
            if expression.exp == -sympy.S.Half:
                exponent = beside(Sign("-"), "1", Sign("/"), "2")
            written = self._write(base)
            body = Scripted(operand(written, Binding.ATOM), above=exponent)
            # A power of a number starts with a digit, so 4·3² needs its dot.
            return Written([body], Binding.POWER, digits=None if written.digits is None else "")
        return Written([body], Binding.POWER)

    def _product(self, expression: Expression) -> Written:
        args = expression.args
        if is_fraction(expression):
            fraction = Stacked(self.expression(args[0]), self.expression(args[1].base))
            return Written([fraction], Binding.PRODUCT, digits="", tall=True)
        factors = list(factors_of(expression))
        negated = factors[0] is sympy.S.NegativeOne
        return product(list(map(self._write, factors[negated:])), negated, self._tidy)

    def _shown(self, expression: Expression, manner: Manner | None) -> Written:
        meaning, _, *details = expression.args
        match manner:
            case Manner.VALUE:
                return self._value(meaning, self._context.style)
            case Manner.DECIMALS:
                return self._value(meaning, replace(self._context.style, decimals=True))
            case Manner.UNFACTORED:
                return self._value(meaning, self._context.style, factored=False)
            case Manner.LENGTH:
                return Written([Bracketed(self.expression(details[0]), "‖")])
            case Manner.TOTAL_OVER:
                term = self._operand(meaning.args[0], Binding.PRODUCT)
                sign = Scripted(Sign("∑"), self.expression(meaning.args[1][0]))
                return Written([beside(sign, term)], Binding.PRODUCT)
            case Manner.ENTRIES:
                return self._entries(meaning)
            case Manner.BRACKET:
                return Written([Bracketed(self.expression(meaning))])
            case Manner.ALIAS:
                return self._write(details[0])
            case Manner.AUGMENTED:
                value, bar = self._values.of(meaning), int(details[0])
                is_whole = max(value.shape) <= MOST_SHOWN
                if is_whole and (cells := self._as_roots(value, self._context.style)):
                    return self._exactly(cells, value.shape, bar)
                whole = self._numbers.augmented(meaning, value, self._context.style, bar)
                return Written([whole], tall=True)
            case Manner.ROOTS:
                return self._roots(meaning, *details)
            case Manner.FUNCTION:
                name, *inner = details
                word = self._leaf(name) if name.is_Matrix else OperatorName(name.name)
                parts = (self._leaf(a) if name_of(a) else self.expression(a) for a in inner)
                listed = [piece for part in parts for piece in (Sign(","), part)][1:]
                return Written([beside(word, Bracketed(beside(*listed)))])
            case Manner.PSEUDOINVERSE:
                raised = Scripted(self._operand(details[0], Binding.ATOM), above=Sign("+"))
                return Written([raised], Binding.POWER)
            case Manner.IN_ROOTS:
                from hatmatrix.typeset.entries import value_written

                exactly = meaning.in_roots(*map(self._values.of, meaning.args[2:]))
                return value_written(exactly, NumberStyle())
            case Manner.DIGITS:
                style, bar = SignificantStyle(significant=int(details[0])), int(details[1])
                if not bar:
                    return self._value(meaning, style)
                whole = self._numbers.augmented(meaning, self._values.of(meaning), style, bar)
                return Written([whole], tall=True)
            case Manner.TOTAL:
                term = self._operand(meaning.args[0], Binding.PRODUCT)
                return Written([beside(Sign("∑"), term)], Binding.PRODUCT)
            case Manner.PARTIAL:
                gradient, *indices = meaning.args
                coefficient = self._letters.element("beta", gradient, *indices)
                slope = Stacked(Sign("∂"), beside(Sign("∂"), coefficient))
                body = self._operand(gradient.args[0], Binding.PRODUCT)
                return Written([beside(slope, body)], Binding.PRODUCT)
        outer, self._tidy = self._tidy, True
        written = self._write(meaning)
        self._tidy = outer
        return written

    def _value(self, meaning: Expression, style: NumberStyle, factored: bool = True) -> Written:
        value = self._values.of(meaning)
        # A length has just been written as the root of its square.
        if (
            not value.exact
            and manner_of(meaning) is not Manner.LENGTH
            and (cells := self._as_roots(value, style))
        ):
            return self._exactly(cells, value.shape)
        if value.shape == (1, 1):
            numeral = self._numbers.scalar(meaning, value, style)
            unsigned = numeral._replace(negative=False) if numeral.negative else numeral
            body = Spotted(len(self._numbers.spots) - 1, unsigned)
            if self._numbers.marking and numeral.rounded:
                return Written([Bracketed(beside(Sign("≈"), body))], negative=numeral.negative)
            simple = numeral.denominator is None and numeral.exponent is None
            binding = Binding.ATOM if simple else Binding.PRODUCT
            return Written([body], binding, numeral.negative, numeral.digits if simple else "")
        factor, matrix = self._numbers.matrix(meaning, value, style, factored)
        binding = Binding.PRODUCT if factor else Binding.ATOM
        return Written([self._shaped(matrix, *value.shape)], binding, tall=True, denominator=factor)

    def _roots(
        self, meaning: Expression, top: Expression, diagonal: Expression, rows: Expression
    ) -> Written:
        values, style = self._values, self._context.style
        cells = over_roots(values.of(top), values.of(diagonal), bool(rows))
        if cells is None or style.decimals:
            return self._value(meaning, style)
        return self._exactly(cells, values.of(top).shape)

    def _as_roots(self, value: Matrix, style: NumberStyle) -> list[list[Written]] | None:
        wanted = not value.exact and not style.decimals and self._context.has_typed_roots
        return as_roots(value) if wanted else None

    def _exactly(self, cells: list[list[Written]], shape: tuple[int, int], bar: int = 0) -> Written:
        if shape == (1, 1):
            return cells[0][0]
        whole = table((map(cell_part, row) for row in cells), bar)
        return Written([self._shaped(whole, *shape)], tall=True)

    def _entries(self, meaning: Expression) -> Written:
        across = isinstance(meaning, sympy.Transpose)
        vector = meaning.args[0] if across else meaning
        count = self._values.whole(vector.shape[0])
        cells = [
            Sign(dots(0, None) if across else dots(None, 0))
            if k is None
            else self._letters.element(name_of(vector), vector, sympy.Integer(k), sympy.Integer(0))
            for k in shown(count)
        ]
        if count == 1:
            return Written(cells)
        rows, shape = ([cells], (1, count)) if across else ([[cell] for cell in cells], (count, 1))
        return Written([self._shaped(table(rows), *shape)], tall=True)
