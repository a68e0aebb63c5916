"""Powers, logarithms and the like, of one entry."""

from collections.abc import Callable
from typing import Any

from flint import arb, ctx, fmpq

from hatmatrix import limits
from hatmatrix.language import scalars
from hatmatrix.language.effort import check_bits, spend
from hatmatrix.language.faults import DoesNotExist, Refusal
from hatmatrix.language.scalars import Entry, has_letters


def applied(
    of_balls: Callable[..., arb], of_formulas: Callable[[Any], Any], *entries: Entry
) -> Entry:
    """Rounded, unless it is exactly a fraction or has letters. `of_formulas` is given SymPy."""
    if any(map(has_letters, entries)):
        import sympy

        from hatmatrix.language import letters

        return letters.applied(of_formulas(sympy), *entries)
    spend(25)
    with ctx.workprec(scalars.BITS):
        result = of_balls(*(arb(scalars.approximate(entry)) for entry in entries))
        value = scalars.rounded_to_bits(result)
    is_exact = result.is_exact() and all(isinstance(entry, fmpq) for entry in entries)
    return value if is_exact else scalars.rounded(value)


def power(base: Entry, exponent: Entry) -> Entry:
    if isinstance(exponent, fmpq) and abs(exponent) > limits.POWER:
        raise Refusal(f"A power can be at most {limits.POWER:,} in size.")
    if not base and not has_letters(exponent):
        if scalars.sign_of(exponent) < 0:
            raise DoesNotExist("This divides by zero.")
        return fmpq(int(not exponent))
    if not isinstance(exponent, fmpq) or exponent.q > 2:
        return _any_power(base, exponent)
    count = int(exponent.p)
    base = scalars.square_root(base) if exponent.q == 2 else base
    if isinstance(base, fmpq):
        check_bits((base.height_bits() - 1) * abs(count))
        return base**count
    result: Entry = fmpq(1)
    for bit in bin(abs(count))[2:]:
        result = result * result
        result = result * base if bit == "1" else result
    return fmpq(1) / result if count < 0 else result


def _any_power(base: Entry, exponent: Entry) -> Entry:
    if isinstance(base, fmpq) and isinstance(exponent, fmpq) and base > 0 and exponent.q < 100:
        root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
        if root ** int(exponent.q) == base:
            return power(root, fmpq(exponent.p))
    return applied(arb.__pow__, lambda sympy: sympy.Pow, base, exponent)


def absolute(entry: Entry) -> Entry:
    if has_letters(entry):
        return applied(abs, lambda sympy: sympy.Abs, entry)
    return -entry if scalars.sign_of(entry) < 0 else entry
