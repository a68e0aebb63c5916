"""Parts that are already written, and how signs, brackets and dots join them."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from hatmatrix.typeset.parts import Bracketed, Part, Sign, beside


class Binding(IntEnum):
    """How tightly a part holds together, which decides where brackets are needed."""

    SUM = 0
    PRODUCT = 1
    POWER = 2
    ATOM = 3


class Written(NamedTuple):
    """An expression as parts, with what its neighbours need to know about it."""

    pieces: Sequence[Part]
    """A line may break between them."""

    binding: Binding = Binding.ATOM
    negative: bool = False
    """A minus sign belongs in front, and is not yet among the pieces."""

    digits: str | None = None
    """What it is, if it is just a number. Empty if it only starts with one."""

    tall: bool = False
    denominator: Part = ""
    """The 1/d that was taken out of a matrix, and is not yet among the pieces."""


def whole_number(digits: str, negative: bool = False) -> Written:
    return Written([digits], negative=negative, digits=digits)


def signed(written: Written) -> list[Part]:
    """The pieces, with everything that belongs in front of them."""
    if not (written.negative or written.denominator):
        return list(written.pieces)
    sign = Sign("-") if written.negative else ""
    return [beside(sign, written.denominator, written.pieces[0]), *written.pieces[1:]]


def operand(written: Written, binding: Binding) -> Part:
    body = beside(*signed(written))
    return Bracketed(body) if written.negative or written.binding < binding else body


def product(written: list[Written], negated: bool, tidy: bool) -> Written:
    first = written[0]
    if tidy and any(factor.digits == "0" for factor in written):
        return whole_number("0")
    if first.negative and (tidy or not negated):
        negated, written[0] = not negated, first._replace(negative=False)
    if tidy and first.digits == "1" and len(written) > 1:
        del written[0]
    # Denominators move to the front, behind any other numbers, as a person would put them.
    if fronts := [Written([f.denominator], digits="") for f in written if f.denominator]:
        leading = len(list(takewhile(lambda factor: factor.digits is not None, written)))
        written = [factor._replace(denominator="") for factor in written]
        written[leading:leading] = fronts
    pieces: list[Part] = []
    for k, factor in enumerate(written):
        bare = factor.binding > Binding.SUM and not factor.negative
        parts = list(factor.pieces) if bare else [operand(factor, Binding.PRODUCT)]
        if k and bare and factor.digits is not None:
            parts[0] = beside(Sign("·"), parts[0])
        if k and not (factor.tall and written[k - 1].tall and written[k - 1].digits is None):
            parts[0] = beside(pieces.pop(), parts[0])
        pieces += parts
    return Written(pieces, Binding.PRODUCT, negated, None if written[0].digits is None else "")


def added(written: list[Written], tidy: bool) -> Written:
    if tidy:
        written = [term for term in written if term.digits != "0"] or [whole_number("0")]
    if len(written) == 1:
        return written[0]
    pieces = signed(written[0])
    for term in written[1:]:
        sign = Sign("−" if term.negative else "+")
        pieces += [beside(sign, term.denominator, term.pieces[0]), *term.pieces[1:]]
    return Written(pieces, Binding.SUM)
