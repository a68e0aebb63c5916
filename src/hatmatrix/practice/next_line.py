"""Whether a typed line is the next step of a lesson."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from hatmatrix.algebra import Expression, Line, Values
from hatmatrix.algebra.from_syntax import NotPlain, to_expression, to_tree
from hatmatrix.algebra.shapes import ShapeError, fit_shapes
from hatmatrix.algebra.trials import loose_trial
from hatmatrix.errors import UserError
from hatmatrix.lessons import Step
from hatmatrix.notation import Notation
from hatmatrix.practice.lines import Judgement, judge, preview, read_line, unreadable
from hatmatrix.practice.misconceptions import holds
from hatmatrix.regression import Matrix
from hatmatrix.syntax.algebra import Tree, joined, name, number, parse_algebra

_Sides = tuple[Tree, ...]

_ACCEPTED = Judgement("true", ("Yes. It agrees with this step in every trial.",))
_REPEAT = Judgement("repeat", ("True, but that is what you already had. Take it a step further.",))
_UNRELATED = Judgement("unrelated", ("That holds in every trial, but it is not this step.",))


@dataclass(frozen=True)
class Challenge:
    """A step that can be typed."""

    start: Expression
    """The left side, which the student may leave out."""

    lines: Sequence[_Sides]
    """The step's equations, with the one that is asked for first."""

    earlier: Sequence[Sequence[Tree]]
    """The lines before it, in canonical form."""

    def preview(self, text: str, notation: Notation) -> Line:
        """Raises UserError."""
        line = preview(_cleaned(text), notation)
        return line if line.relations else Line((self.start, *line.sides), ("=",))

    def judge(self, text: str, notation: Notation) -> Judgement:
        try:
            typed = tuple(map(self._in_context, read_line(_cleaned(text), notation)))
        except UserError as error:
            return unreadable(error, notation)
        sides = (self.lines[0][0], *typed) if len(typed) == 1 else typed
        judgement = judge(sides, notation)
        if judgement.verdict != "true":
            return judgement
        forms = list(map(_canonical, sides))
        if len(set(forms)) == 1:
            return _REPEAT
        stated = [list(map(_canonical, line)) for line in self.lines]
        repeated = any({*forms} <= {*line} for line in self.earlier)
        if any({*forms} <= {*line} and (line[-1] in forms or not repeated) for line in stated):
            return _ACCEPTED
        if {*forms} <= {stated[0][0]}.union(*self.earlier):
            return _REPEAT
        fits = any(holds((sides[0], line[0])) or _rearranges(sides, line) for line in self.lines)
        return _ACCEPTED if fits else _UNRELATED

    def _in_context(self, side: Tree) -> Tree:
        """Until β̂ is found, a lesson's e is e(β) = y − Xβ."""
        used = {part.value for line in self.lines for tree in line for part in tree.walk()}
        if "beta" not in used or used & {"e", "betahat"}:
            return side
        residual = parse_algebra("y - X beta")[0]
        return side.rewritten(lambda tree: residual if tree == name("e") else tree)


def challenge(steps: Sequence[Step], index: int) -> Challenge | None:
    """None unless the step has a line of plain matrix algebra that holds for any X and y."""
    plain = [(line.sides[0], _plain(line)) for line in reversed(steps[index].general)]
    usable = [(start, s) for start, s in plain if len({*map(_canonical, s)}) > 1 and holds(s)]
    if not usable:
        return None
    before = (_plain(line) for step in steps[:index] for line in step.general)
    earlier = [list(map(_canonical, sides)) for sides in before]
    return Challenge(usable[0][0], [sides for _, sides in usable], earlier)


def _plain(line: Line) -> _Sides:
    """The sides of an equation that can be typed, provided that the first can be."""
    sides = []
    for side in line.sides if set(line.relations) == {"="} else ():
        with suppress(NotPlain):
            sides.append(to_tree(side))
        if not sides:
            break
    return tuple(sides)


def _cleaned(text: str) -> str:
    """With spaces for an opening = and the (β) of e(β), so that characters keep their places."""
    return re.sub(r"^\s*=|(?<=e)\((beta|β|x)\)", lambda match: " " * len(match[0]), text)


def _canonical(side: Tree) -> Tree:
    """The same for forms that differ only in the order of terms, brackets, + 0 or a factor of 1."""

    def tidy(tree: Tree) -> Tree:
        if tree.kind in ("transpose", "negative") and tree.parts[0].kind == tree.kind:
            return tree.parts[0].parts[0]
        if tree.kind == "power" and tree.value == 1:
            return tree.parts[0]
        if tree.kind == "sum":
            terms = [term for term in tree.parts if term != number(0)] or [number(0)]
            total = joined("sum", *terms)
            return joined("sum", *sorted(total.parts, key=repr)) if len(terms) > 1 else total
        if tree.kind == "product":
            factors = [factor for factor in tree.parts if factor not in (number(1), name("I"))]
            return joined("product", *(factors or tree.parts[:1]))
        return tree

    return side.rewritten(tidy)


def _rearranges(sides: _Sides, line: _Sides) -> bool:
    """Whether one equation is the other with terms moved across, or both sides scaled."""
    with suppress(ShapeError, ZeroDivisionError):
        for pair in pairwise(sides):
            gap, aim = _gap(pair), _gap((line[0], line[-1]))
            if gap.shape == aim.shape and not gap.is_zero() and not aim.is_zero():
                both = Matrix.of([gap.core.entries(), aim.core.entries()])
                if both.core.ncols() > 1 and both.core.rank() == 1:
                    return True
                if gap.equals(aim) or gap.equals(-aim):
                    return True
    return False


def _gap(pair: Sequence[Tree]) -> Matrix:
    values = Values(loose_trial())
    left, right = (values.of(to_expression(side.tree)) for side in fit_shapes(pair))
    return left - right
