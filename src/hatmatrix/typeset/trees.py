"""Writes a typed line as it was understood. It needs no SymPy, so the commands start quickly."""

from collections.abc import Sequence
from dataclasses import replace

from hatmatrix.language import operators as op
from hatmatrix.language.quantities import QUANTITIES
from hatmatrix.language.sizes import ONE, SCALAR
from hatmatrix.language.tree import (
    Apply,
    Form,
    Identifier,
    Joint,
    Known,
    Message,
    NumberLiteral,
    Role,
    Statement,
    Tree,
    whole,
)
from hatmatrix.notation import Glyph, Notation, NumberStyle, Numeral
from hatmatrix.typeset.dialect import INKS, Dialect
from hatmatrix.typeset.entries import is_rounded_in, name_part, value_written
from hatmatrix.typeset.parts import (
    Bracketed,
    Lettered,
    Numbered,
    OperatorName,
    Part,
    Primed,
    Quoted,
    Radical,
    Scripted,
    Sign,
    Stacked,
    beside,
    render,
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

_DIGITS = frozenset(map(whole, range(10)))


class TreeWriter:
    """Turns the language's trees into parts, in a course's letters."""

    def __init__(self, notation: Notation, style: NumberStyle | None = None) -> None:
        self._notation = notation
        self._style = style or NumberStyle()

    def part(self, tree: Tree) -> Part:
        return beside(*signed(self._write(tree)))

    def sides(self, line: Statement) -> list[list[Part]]:
        """Each with its relation in front. An = beside a rounded value becomes ≈."""
        rounded = [
            isinstance(s, Known) and is_rounded_in(s.value, self._style_of(s)) for s in line.sides
        ]
        relations = [*([] if line.continues else [""]), *map(str, line.relations)]
        sides = []
        for k, (relation, side) in enumerate(zip(relations, line.sides, strict=True)):
            first, *rest = signed(self._write(side))
            sign = "≈" if relation == "=" and any(rounded[max(0, k - 1) : k + 1]) else relation
            sides.append([beside(Sign(sign) if sign else "", first), *rest])
        return sides

    def inline(self, mathematics: Tree | Statement) -> Part:
        if isinstance(mathematics, Tree):
            return self.part(mathematics)
        return beside(*(piece for side in self.sides(mathematics) for piece in side))

    def prose(self, message: Message, d: Dialect) -> str:
        return "".join(
            d.words(part) if isinstance(part, str) else d.inline(render(self.inline(part), d))
            for part in message
        )

    def _style_of(self, known: Known) -> NumberStyle:
        return replace(self._style, decimals=True) if known.decimals else self._style

    def _write(self, tree: Tree) -> Written:
        if tree.written:
            shown = (
                tree.written
                if tree.written.shape != SCALAR
                else tree.written.changed(shape=tree.shape)
            )
            written = self._write(shown)
            is_one_name = shown.applies(op.PRODUCT) and not isinstance(tree, Known)
            return written._replace(binding=Binding.ATOM) if is_one_name else written
        if isinstance(tree, Identifier):
            return Written([self._name(tree)], Binding.POWER if tree.key == "R²" else Binding.ATOM)
        if isinstance(tree, Known):
            return value_written(tree.value, self._style_of(tree), tree.bar)
        if isinstance(tree, NumberLiteral):
            if tree.shape != SCALAR and tree.value in (0, 1):
                return Written([Lettered(Glyph(str(tree.value)), bold=True)])
            digits, _, power = tree.digits.lower().partition("e")
            if power:
                numeral = Numeral(digits, exponent=int(power))
                return Written([Numbered(numeral)], Binding.SUM, digits="")
            return whole_number(tree.digits or str(tree.value))
        assert isinstance(tree, Apply)
        return self._applied(tree)

    def _name(self, name: Identifier, below: Part = "") -> Part:
        is_bold, glyphs = name.shape != SCALAR, self._notation.glyphs
        if name.role is not Role.QUANTITY:
            return name_part(name.key.removeprefix("`"), is_bold, below)
        stem, _, label = (QUANTITIES[name.key].symbol or name.key).partition("_")
        if stem == "R²":
            return Scripted(Lettered(Glyph("R")), below, "2")
        is_bold = QUANTITIES[name.key].shape != "11" and not (below and name.shape == SCALAR)
        letter: Part = Lettered(glyphs.get(stem) or Glyph(stem), is_bold, INKS.get(stem))
        if stem == "p" and self._notation.columns == "p+1":
            letter = Bracketed(beside(letter, Sign("+"), "1"))
        marks = (
            Lettered(glyphs[mark])
            if mark in glyphs
            else Quoted(mark)
            if mark.isalpha()
            else Sign(mark)
            for mark in filter(None, label.split(","))
        )
        below = beside(*marks, below)
        return Scripted(letter, below) if below else letter

    def _operand(self, tree: Tree, binding: Binding = Binding.ATOM) -> Part:
        return operand(self._write(tree), binding)

    def _listed(self, trees: Sequence[Tree]) -> Part:
        return beside(*[p for tree in trees for p in (Sign(","), self.part(tree))][1:])

    def _applied(self, tree: Apply) -> Written:
        parts, symbol = tree.parts, tree.operator.symbol
        match tree.operator.form:
            case Form.SUM:
                return added([self._grouped(part) for part in parts], tidy=False)
            case Form.NEGATIVE:
                return product([self._grouped(parts[0], op.SUM)], negated=True, tidy=False)
            case Form.PRODUCT | Form.RECIPROCAL:
                return self._product(parts if tree.operator is op.PRODUCT else [tree])
            case Form.LETTER:
                letter = Lettered(Glyph(symbol), bold=True) if symbol else ""
                is_plain = parts and not any(isinstance(size, Apply) for size in parts)
                return Written([Scripted(letter, self._listed(parts)) if is_plain else letter])
            case Form.TRANSPOSE | Form.SUPERSCRIPT | Form.POWER:
                return self._raised(tree)
            case Form.INFIX if tree.operator is op.ENTRYWISE_POWER:
                power = (
                    Bracketed(self.part(parts[1]))
                    if parts[1].applies(op.PRODUCT)
                    else self.part(parts[1])
                )
                return Written(
                    [Scripted(self._operand(parts[0]), above=beside(Sign("∘"), power))],
                    Binding.POWER,
                )
            case Form.INFIX:
                left, right = (self._operand(part, Binding.POWER) for part in parts)
                return Written([beside(left, Sign(symbol), right)], Binding.SUM)
            case Form.ROOT:
                return Written([Radical(self.part(parts[0]))], Binding.POWER)
            case Form.BARS | Form.SQUARED_BARS:
                body = Bracketed(self.part(parts[0]), "|" if symbol == "|" else "‖")
                below = Sign(symbol[1:]) if symbol[1:] else ""
                above = "2" if tree.operator.form is Form.SQUARED_BARS else ""
                if below or above:
                    return Written([Scripted(body, below, above)], Binding.POWER)
                return Written([body])
            case Form.MATRIX:
                return self._matrix(tree)
            case Form.SUBSCRIPT | Form.LEFT_OUT:
                return self._subscripted(tree)
            case Form.INDEX:
                return Written(
                    [beside(self._operand(parts[0]), Bracketed(self._listed(parts[1:]), "["))]
                )
            case Form.SERIES:
                return self._series(*parts)
            case Form.GRADIENT:
                by = "" if parts[1].applies(op.BLANK) else self.part(parts[1])
                nabla = Scripted(Sign("∇"), by) if by else Sign("∇")
                return Written([beside(nabla, Bracketed(self.part(parts[0])))], Binding.PRODUCT)
        word = "Cov" if tree.operator is op.VARIANCE and len(parts) > 1 else tree.operator.name
        given = [part for part in parts if not part.applies(op.BLANK)]
        return Written([beside(OperatorName(word), Bracketed(self._listed(given)))])

    def _grouped(self, tree: Tree, operator: object = op.SUM) -> Written:
        """A term, in brackets if it is itself a sum, or a product that was typed in brackets."""
        written = self._write(tree)
        is_fraction = any(part.applies(op.RECIPROCAL) for part in tree.parts_of(op.PRODUCT))
        is_group = isinstance(tree, Apply) and tree.operator is operator and not tree.written
        if is_group and (operator is op.SUM or (tree.bracketed and not is_fraction)):
            return Written([Bracketed(beside(*signed(written)))])
        return written

    def _product(self, factors: Sequence[Tree]) -> Written:
        """A divisor goes under the numbers before it, or else under all that is before it."""
        done: list[Written] = []
        numbers = 0
        for factor in factors:
            if not factor.applies(op.RECIPROCAL):
                written = self._grouped(factor, op.PRODUCT)
                if factor.bracketed and isinstance(factor, Identifier) and not factor.written:
                    written = Written([Bracketed(written.pieces[0])])
                # A word needs a dot beside it, as a number does.
                is_word = any(isinstance(p.pieces[0], Quoted) for p in (written, *done[-1:]))
                is_dotted = factor.joint is Joint.DOT or is_word
                done.append(written._replace(digits="") if is_dotted else written)
                numbers = numbers + 1 if factor.shape == SCALAR else 0
                continue
            start = len(done) - numbers if numbers else 0
            above = done[start:] or [whole_number("1")]
            if len(above) == 1 and isinstance(above[0].pieces[0], Bracketed):
                inner = above[0].pieces[0]
                above = [Written([inner.body])] if inner.kind == "(" else above
            top = beside(*signed(product(above, False, False) if len(above) > 1 else above[0]))
            bottom = self.part(factor.parts_of(op.RECIPROCAL)[0])
            done[start:] = [Written([Stacked(top, bottom)], Binding.PRODUCT, digits="", tall=True)]
            numbers = 0
        return product(done, negated=False, tidy=False) if len(done) > 1 else done[0]

    def _raised(self, tree: Apply) -> Written:
        written = self._write(tree.parts[0])
        base, digits = operand(written, Binding.ATOM), None if written.digits is None else ""
        if tree.operator is op.TRANSPOSE:
            raised = Scripted(base, above="T") if self._notation.transpose == "T" else Primed(base)
            return Written([raised], Binding.POWER)
        if tree.operator is op.POWER:
            above = self._exponent(tree.parts[1])
        else:
            above = (
                beside(Sign("-"), "1")
                if tree.operator is op.INVERSE
                else Sign(tree.operator.symbol)
            )
        return Written([Scripted(base, above=above)], Binding.POWER, digits=digits)

    def _exponent(self, tree: Tree) -> Part:
        """A fraction stays on one level."""
        if inner := tree.parts_of(op.NEGATIVE):
            return beside(
                Sign("-"),
                self._operand(inner[0]) if inner[0].applies(op.SUM) else self._exponent(inner[0]),
            )
        match tree.parts_of(op.PRODUCT):
            case (top, Apply(parts=(bottom,)) as below) if below.applies(op.RECIPROCAL):
                return beside(self._operand(top), Sign("/"), self._operand(bottom))
        return self.part(tree)

    def _matrix(self, tree: Apply) -> Written:
        lines = (
            [row.parts_of(op.ROW) for row in tree.parts]
            if tree.applies(op.MATRIX)
            else [tree.parts]
        )
        width = max(map(len, lines))
        rows = [[*map(self.part, line), *[""] * (width - len(line))] for line in lines]
        is_augmented = len(lines) == 1 and width == 2 and lines[0][0].shape.rows != ONE
        return Written([table(rows, int(is_augmented))], tall=True)

    def _subscripted(self, tree: Apply) -> Written:
        base, *indices = tree.parts
        if tree.operator is op.SUBSCRIPT and len(indices) == 2 and op.BLANK() in indices:
            return self._applied(tree.changed(operator=op.INDEX))
        is_short = all(isinstance(i, Identifier) or i in _DIGITS for i in indices)
        below = beside(*map(self.part, indices)) if is_short else self._listed(indices)
        below = Bracketed(below) if tree.operator is op.LEFT_OUT else below
        if isinstance(base, Identifier) and not base.written:
            return Written([self._name(base.changed(shape=tree.shape), below)])
        is_closed = base.applies(op.MATRIX) or isinstance(base, NumberLiteral) or base.written
        return Written(
            [Scripted(self._operand(base) if is_closed else Bracketed(self.part(base), "["), below)]
        )

    def _series(self, term: Tree, index: Tree, low: Tree, high: Tree, skipped: Tree) -> Written:
        below = self.part(index)
        for sign, bound in (("=", low), ("≠", skipped)):
            below = beside(below, Sign(sign), self.part(bound)) if bound != op.BLANK() else below
        above = self.part(high)
        sigma = Scripted(Sign("∑"), below, above) if below or above else Sign("∑")
        return Written([beside(sigma, self._operand(term, Binding.PRODUCT))], Binding.PRODUCT)
