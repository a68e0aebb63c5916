"""Sets a line of the student's numbers from kept atoms.

Compiling such a line takes Typst about 2 ms, and an edit changes several. Placing atoms takes a
tenth of that. The measures here follow Typst's own, in ems.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from hatmatrix.notation import Numeral
from hatmatrix.typeset import Typst
from hatmatrix.typeset.dialect import Bracket
from hatmatrix.typeset.parts import (
    Bracketed,
    Dimensioned,
    Numbered,
    OperatorName,
    Part,
    Primed,
    Radical,
    Scripted,
    Sequenced,
    Sign,
    Spotted,
    Stacked,
    Tabled,
    render,
)
from hatmatrix.ui.core.atoms import Box, Case, FilledBar

_AXIS = 0.25
_SPACES = dict.fromkeys("=≈≠<>≤≥∼↔←→⇒", 0.28) | dict.fromkeys("+−±×·", 0.22)
_TYPST = Typst()


def _holding(
    children: Sequence[tuple[float, float, Box]], width: float, rules: Sequence[FilledBar] = ()
) -> Box:
    up = max([box.up - y for _, y, box in children])
    return Box(width, up, max([box.down + y for _, y, box in children]), (), children, rules)


def row(boxes: Sequence[Box | float], rules: Sequence[FilledBar] = ()) -> Box:
    """Side by side. A number is a gap."""
    children, x, up, down = [], 0.0, 0.0, 0.0
    for box in boxes:
        if isinstance(box, Box):
            children.append((x, 0.0, box))
            x += box.width
            up, down = (up if up > box.up else box.up), (down if down > box.down else box.down)
        else:
            x += box
    return Box(x, up, down, (), children, rules)


class Setter:
    """Turns a tree of parts into boxes. A small part without numbers, such as Xᵀ, is one atom."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._em = case.em
        self._rule = max(1, int(case.em / 20 * case.ratio + 0.5)) / case.ratio

    def set(self, part: Part) -> Box:
        match part:
            case Spotted():
                return self._number(part.numeral, part.slashed, part.index)
            case "":
                return Box(0, 0, 0)
            case str() if part.isascii() and part.replace(".", "").isdecimal():
                return self._case.digits(part)
            case Numbered(numeral):
                return self._number(numeral)
            case Tabled(rows, bar):
                return self._matrix(rows, bar)
            case Sequenced(parts):
                return self._beside(parts)
            case Stacked(top, bottom):
                return self._fraction(top, bottom)
            case Bracketed(body, kind):
                return self._brackets(body, kind)
            case Scripted(Bracketed() | Tabled() | Spotted() | Numbered() as base, "", above):
                return self._raised(base, render(above, _TYPST))
            case Primed(Bracketed() | Tabled() | Spotted() | Numbered() as base):
                return self._raised(base, "prime")
            case Radical(body):
                return self._root(body)
            case Dimensioned(body, shape):
                return self._shaped(body, render(shape, _TYPST))
        return self._case.atom(render(part, _TYPST))

    def piece(self, part: Part, opens: bool) -> Box:
        """A sign at the start of a piece is binary, unless the piece opens the line."""
        parts = part.parts if isinstance(part, Sequenced) else (part,)
        return self._beside(parts, not opens)

    def _beside(self, parts: Sequence[Part], binary: bool = False) -> Box:
        boxes: list[Box | float] = []
        for part in parts:
            box, sign = self.set(part), part.sign if isinstance(part, Sign) else ""
            space = _SPACES.get(sign, 0)
            if space and (binary or sign not in "+−"):
                gap = space * self._em
                boxes += [gap, box, gap] if binary else [box, gap]
            elif isinstance(part, OperatorName) or sign == ",":
                boxes += [box, self._em / 6]
            else:
                boxes.append(box)
            binary = not space and sign != ","
        return box if len(boxes) == 1 else row(boxes)

    def _number(self, numeral: Numeral, slashed: bool = False, spot: int | None = None) -> Box:
        digits, negative, denominator, exponent, _ = numeral
        parts: list[Part] = [digits]
        if denominator and slashed:
            parts += [Sign("/"), denominator]
        elif denominator:
            parts = [Stacked(digits, denominator)]
        elif exponent is not None:
            parts += [Sign("×"), Scripted("10", above=str(exponent))]
        elif digits[0].isdecimal():
            return self._case.digits(digits, negative, spot)
        box = self._beside([Sign("−"), *parts] if negative else parts)
        return Box(box.width, box.up, box.down, box.sorts, box.children, box.rules, spot)

    def _root(self, body: Part) -> Box:
        inner = self.set(body)
        up, down = round(inner.up), round(inner.down)
        strut = f"#box(width: 0pt, height: {up + down}pt, baseline: {down}pt)"
        sign = replace(self._case.atom(f"sqrt({strut})", reach=up + down + self._em), markup="")
        bar = FilledBar(sign.width - 1, -sign.up, inner.width + 2, self._rule)
        return row([sign, inner, 2], [bar])

    def _fraction(self, top: Part, bottom: Part) -> Box:
        em, above, below = self._em, self.set(top), self.set(bottom)
        width, axis = max(above.width, below.width) + 0.24 * em, -round(_AXIS * em)
        children = [
            ((width - above.width) / 2, min(-0.68 * em, axis - 0.15 * em - above.down), above),
            ((width - below.width) / 2, max(0.69 * em, axis + 0.2 * em + below.up), below),
        ]
        bar = FilledBar(0.1 * em, axis - self._rule / 2, width - 0.2 * em, self._rule)
        return _holding(children, width, [bar])

    def _raised(self, base: Part, above: str) -> Box:
        body, script = self.set(base), self._case.atom(f"script({above})")
        lift = max(0.38 * self._em, body.up - 0.3 * self._em)
        return _holding([(0, 0, body), (body.width, -lift, script)], body.width + script.width + 1)

    def _brackets(self, body: Part, kind: Bracket) -> Box:
        inner, axis = self.set(body), _AXIS * self._em
        height = 2 * max(inner.up - axis, inner.down + axis)
        names = {
            "(": ("paren.l", "paren.r"),
            "[": ("bracket.l", "bracket.r"),
            "‖": ("bar.v.double",) * 2,
            "|": ("bar.v",) * 2,
        }[kind]
        left, right = (self._delimiter(name, height) for name in names)
        return row([left, inner, right])

    def _matrix(self, rows: Sequence[Sequence[Part]], bar: int) -> Box:
        em, cells = self._em, [list(map(self.set, line)) for line in rows]
        gap, edge = 0.7 * em, 0.5 * em
        ends = list(
            accumulate(
                max([cell.width for cell in column]) + gap for column in zip(*cells, strict=True)
            )
        )
        baselines, y = [], 0.0
        for line in cells:
            y += max(0.75 * em, *[cell.up for cell in line])
            baselines.append(y)
            depth = max(0.25 * em, *[cell.down for cell in line])
            # Fractions in neighbouring rows need more room, or they read as one.
            y += depth + (0.5 if depth > 0.5 * em and line is not cells[-1] else 0.2) * em
        # On whole pixels, the bracket's corners meet.
        sizes = y, -y / 2 - _AXIS * em, ends[-1] - gap + 2 * edge, 0.2 * em, 0.22 * em
        y, top, width, left, lip = (round(v * self._case.ratio) / self._case.ratio for v in sizes)
        children = [
            (edge + end - gap - cell.width, top + 0.1 * em + baseline, cell)
            for line, baseline in zip(cells, baselines, strict=True)
            for cell, end in zip(line, ends, strict=True)
        ]
        rule, right = self._rule, width - left - self._rule
        uprights = [left, right, *([edge + ends[bar - 1] - gap / 2] if bar else [])]
        rules = [FilledBar(x, top, rule, y) for x in uprights]
        rules += [
            FilledBar(x, at, lip + rule, rule)
            for x in (left, right - lip)
            for at in (top, top + y - rule)
        ]
        return Box(width, -top, top + y, (), children, rules)

    def _shaped(self, body: Part, shape: str) -> Box:
        inner, label = (
            self.set(body),
            self._case.atom(f"script(#text(fill: look.muted)[${shape}$])"),
        )
        width, drop = max(inner.width, label.width + 4), inner.down + 0.2 * self._em + label.up
        return _holding(
            [((width - inner.width) / 2, 0, inner), ((width - label.width) / 2, drop, label)], width
        )

    def _delimiter(self, name: str, height: float) -> Box:
        if height <= 1.3 * self._em:
            return self._case.atom(name)
        size = round(height / 2) * 2
        glyph = self._case.atom(f"stretch({name}, size: #{size}pt)", reach=size + self._em)
        return _holding([(0, (glyph.up - glyph.down) / 2 - _AXIS * self._em, glyph)], glyph.width)
