"""What is to be simulated: the truth, the assumption that is broken, and the rival."""

import re
from dataclasses import dataclass
from enum import StrEnum

from flint import fmpq

from hatmatrix import limits
from hatmatrix.errors import UserError, quoted
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import nearly
from hatmatrix.exact.roots import long_root
from hatmatrix.notation import Notation, counted, listed
from hatmatrix.regression import Fit, Undefined
from hatmatrix.syntax import read_number


class Flaw(StrEnum):
    """The one assumption about the errors that does not hold."""

    NONE = "none"
    SKEWED = "skewed"
    HEAVY_TAILS = "heavy-tails"
    UNEQUAL_VARIANCE = "unequal-variance"
    CORRELATED = "correlated"
    OMITTED = "omitted"


class Rival(StrEnum):
    """Another estimator, which is given the very same samples."""

    NONE = "none"
    END_POINTS = "end-points"
    WEIGHTED = "weighted"
    RIDGE = "ridge"


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """Draws of y = Xβ + ε. Draw k has the same errors whatever X and the number of draws are."""

    beta: tuple[fmpq, ...]
    sigma: fmpq
    draws: int = 1000
    seed: int = 1
    flaw: Flaw = Flaw.NONE
    omitted: int | None = None
    """The column of X that the fit goes without. With none, an omitted column is a hidden one."""

    rival: Rival = Rival.NONE
    penalty: fmpq | None = None
    """Ridge's λ. With none, one is chosen that visibly shrinks a coefficient."""

    level: float = 0.95

    @classmethod
    def like(cls, fit: Fit) -> "Experiment":
        """With the fit's own β̂ and s as the truth. Where it has no s above 0, σ is 1."""
        check_simulable(fit)
        square = fit.sigma_squared
        sigma = fmpq(1) if isinstance(square, Undefined) or not square else long_root(square)
        return cls(beta=tuple(nearly(fit.beta[j, 0]) for j in range(fit.p)), sigma=sigma)

    @property
    def beta_column(self) -> Matrix:
        return Matrix.of([[value] for value in self.beta])


def check_simulable(fit: Fit) -> None:
    if fit.ridge:
        raise UserError(
            "Sampling follows least squares, and this fit is ridge, which has no s² or intervals. "
            "Set λ to 0, and choose ridge as the rival."
        )
    if not fit.rank:
        raise UserError("Every column is 0, so there is no coefficient to estimate.")


def most_draws(fit: Fit) -> int:
    return min(
        limits.DRAWS,
        limits.SIMULATED_ERRORS // fit.n,
        limits.SIMULATED_COEFFICIENTS // max(fit.rank, 1),
    )


def check_draws(fit: Fit, draws: int) -> None:
    if draws < 1:
        raise UserError("A simulation needs at least 1 draw.")
    if draws > (most := most_draws(fit)):
        size = f"With {counted(fit.n, 'row')} and {counted(fit.p, 'column')}, the"
        raise UserError(
            f"That is too many draws. {size if most < limits.DRAWS else 'The'} limit is {most:,}."
        )


def omittable(fit: Fit) -> list[int]:
    """The columns that are a whole term, within no interaction, and not the only predictor."""
    columns = fit.design.columns
    terms = [set(column.term) for column in columns]
    if not fit.full_rank or sum(map(bool, terms)) < 2:
        return []
    return [j for j, term in enumerate(terms) if sum(term <= other for other in terms) == 1]


def read_omitted(name: str, fit: Fit) -> int:
    names = {fit.design.columns[j].name: j for j in omittable(fit)}
    if name not in names:
        advice = f"Choose from {listed(list(names))}." if names else "This model has none to spare."
        raise UserError(f"{quoted(name)} is no column that the fit could go without. {advice}")
    return names[name]


def entries_of(text: str) -> list[str]:
    """Of a vector typed with commas, semicolons or spaces, and in brackets or not."""
    text = text.strip(" []")
    inside = re.fullmatch(r"c?\(([^()]*)\)", text)
    text = inside[1] if inside else text
    return [part.strip() for part in re.split("[,;]" if re.search("[,;]", text) else r"\s+", text)]


def read_beta(text: str, fit: Fit, notation: Notation) -> tuple[fmpq, ...]:
    """With dependent columns, their numbers may be left out, and are then 0."""
    parts = entries_of(text) if text.strip() else []
    if len(parts) not in (fit.p, fit.rank):
        raise UserError(
            notation.say(
                "The true {beta} needs {count}, with commas between: for {names}.",
                count=counted(fit.p, "number"),
                names=listed([column.name for column in fit.design.columns]),
            )
        )
    places = range(fit.p) if len(parts) == fit.p else fit.kept
    values = {j: read_number(part).number for j, part in zip(places, parts, strict=True)}
    return tuple(values.get(j, fmpq(0)) for j in range(fit.p))


def read_positive(text: str, name: str) -> fmpq:
    """σ or λ."""
    if not text.strip():
        raise UserError(f"{name} needs a positive number.")
    if (value := read_number(text).number) <= 0:
        raise UserError(f"{name} must be positive, but it is {quoted(text)}.")
    return value


def read_whole(text: str, name: str) -> int:
    """The seed, or the number of draws."""
    found = re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", text.strip())
    value = read_number(text.replace(",", "") if found else text).number if text.strip() else None
    if value is None or value < 0 or value.q != 1:
        raise UserError(f"{name} must be a whole number, and not negative.")
    return int(value)
