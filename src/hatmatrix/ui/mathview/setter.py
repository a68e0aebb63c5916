"""Sets a line of the student's numbers from kept atoms.

Compiling such a line takes Typst about 2 ms, and an edit changes several. Placing atoms takes a
tenth of that. The measures here follow Typst's own, in ems.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from hatmatrix.ui.mathview.atoms import Box, Case, Stroke
from hatmatrix.ui.mathview.outline import Part

_AXIS = 0.25
_SPACES = dict.fromkeys("=≈≠<>≤≥∼↔←→⇒", 0.28) | dict.fromkeys("+−±×·", 0.22)
_NOTHING = Box(0, 0, 0)


def _holding(children: Sequence[tuple[float, float, Box]], width: float) -> Box:
    up = max(box.up - y for _, y, box in children)
    return Box(width, up, max(box.down + y for _, y, box in children), (), children)


def row(boxes: Iterable[Box]) -> Box:
    children, x = [], 0.0
    for box in boxes:
        children.append((x, 0.0, box))
        x += box.width
    return _holding(children, x)


class Setter:
    def __init__(self, case: Case) -> None:
        self._case = case
        self._em = case.em
        self._rule = max(1, int(case.em / 20 * case.ratio + 0.5)) / case.ratio

    def set(self, markup: str) -> Box:
        if isinstance(markup, Part):
            box: Box = getattr(self, markup.kind)(*markup.arguments)
            return box
        return (
            self._case.digits(markup)
            if markup.replace(".", "").isdecimal()
            else self._case.atom(markup)
        )

    def piece(self, markup: str, opens: bool) -> Box:
        """A sign at the start of a piece is binary, unless the piece opens the line."""
        parts = (
            markup.arguments if isinstance(markup, Part) and markup.kind == "beside" else [markup]
        )
        return self.beside(*parts, binary=not opens)

    def beside(self, *parts: str, binary: bool = False) -> Box:
        boxes = []
        for part in parts:
            box = self.set(part)
            space = (
                _SPACES.get(part.arguments[0], 0)
                if isinstance(part, Part) and part.kind == "sign"
                else 0
            )
            if space and (binary or part not in "+−"):
                gap = Box(space * self._em, 0, 0)
                boxes += [gap, box, gap] if binary else [box, gap]
            else:
                boxes += [box, Box(self._em / 6, 0, 0)] if part.startswith("op(") else [box]
            binary = not space
        return row(boxes or [_NOTHING])

    def sign(self, sign: str, markup: str) -> Box:
        return self._case.atom(markup)

    def spot(self, index: int, body: str) -> Box:
        return self.set(body)._replace(spot=index)

    def fraction(self, top: str, bottom: str) -> Box:
        em, above, below = self._em, self.set(top), self.set(bottom)
        width, axis = max(above.width, below.width) + 0.24 * em, -round(_AXIS * em)
        children = [
            ((width - above.width) / 2, min(-0.68 * em, axis - 0.15 * em - above.down), above),
            ((width - below.width) / 2, max(0.69 * em, axis + 0.2 * em + below.up), below),
        ]
        bar = Stroke(0.1 * em, axis - self._rule / 2, width - 0.2 * em, self._rule)
        return _holding(children, width)._replace(strokes=[bar])

    def raised(self, base: str, above: str) -> Box:
        body, script = self.set(base), self._case.atom(f"script({above})")
        lift = max(0.38 * self._em, body.up - 0.3 * self._em)
        return _holding([(0, 0, body), (body.width, -lift, script)], body.width + script.width + 1)

    def brackets(self, body: str, kind: str) -> Box:
        inner, axis = self.set(body), _AXIS * self._em
        height = 2 * max(inner.up - axis, inner.down + axis)
        names = {
            "(": ("paren.l", "paren.r"),
            "[": ("bracket.l", "bracket.r"),
            "‖": ("bar.v.double",) * 2,
        }[kind]
        left, right = (self._delimiter(name, height) for name in names)
        return row([left, inner, right])

    def matrix(self, rows: Sequence[Sequence[str]], bar: int) -> Box:
        em, cells = self._em, [list(map(self.set, line)) for line in rows]
        gap, edge = 0.7 * em, 0.5 * em
        ends = list(
            accumulate(
                max(cell.width for cell in column) + gap for column in zip(*cells, strict=True)
            )
        )
        baselines, y = [], 0.0
        for line in cells:
            y += max(0.75 * em, *(cell.up for cell in line))
            baselines.append(y)
            y += max(0.25 * em, *(cell.down for cell in line)) + 0.2 * em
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
        strokes = [Stroke(x, top, rule, y) for x in uprights]
        strokes += [
            Stroke(x, at, lip + rule, rule)
            for x in (left, right - lip)
            for at in (top, top + y - rule)
        ]
        return Box(width, -top, top + y, strokes, children)

    def shaped(self, body: str, shape: str) -> Box:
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
