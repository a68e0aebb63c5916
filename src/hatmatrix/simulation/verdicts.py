"""What a simulation shows, in sentences. Each claim is decided by its own numbers."""

import math

from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import Notation, counted, decimal, listed, subscript
from hatmatrix.simulation import noise
from hatmatrix.simulation.drawing import Simulation
from hatmatrix.simulation.experiment import Flaw, Rival

RIVAL_NAMES = {
    Rival.END_POINTS: "the line through the end points",
    Rival.WEIGHTED: "the weighted fit",
    Rival.RIDGE: "ridge",
}
_ENOUGH_DRAWS = 100
_CHANCE = 3
"""Standard errors by which a coverage may miss its level before it is said to fail."""


def short(value: Rational | float, digits: int = 3) -> str:
    return decimal(float(value) if isinstance(value, float) else value, digits=digits).bare


class Verdicts:
    """The names and the sentences for one simulation. k counts among its fitted columns."""

    def __init__(self, simulation: Simulation, notation: Notation) -> None:
        self._simulation, self._notation = simulation, notation
        self._experiment, self._fit = simulation.experiment, simulation.fit
        self.level = f"{100 * self._experiment.level:g}%"
        gram = "{X}{T}W{X}" if self._fit.is_weighted else "{X}{T}{X}"
        self.formula = notation.say(f"σ²({gram})⁻¹")

    def true_name(self, k: int) -> str:
        return self._notation.say("{beta}") + self._subscript(k)

    def estimate_name(self, k: int) -> str:
        return self._notation.say("{betahat}") + self._subscript(k)

    @property
    def label(self) -> str:
        return f"Simulated: {counted(self._experiment.draws, 'draw')}"

    @property
    def errors(self) -> str:
        """How the errors were drawn."""
        along = self._along
        match self._experiment.flaw:
            case Flaw.SKEWED:
                return "The errors are skewed to the right."
            case Flaw.HEAVY_TAILS:
                return f"The errors have heavy tails, like t with {noise.TAIL_DEGREES} df."
            case Flaw.UNEQUAL_VARIANCE:
                return f"The errors spread out {noise.SPREAD_RATIO}-fold as {along} grows."
            case Flaw.CORRELATED:
                return f"Neighbouring errors have correlation {noise.NEIGHBOUR_CORRELATION}."
            case Flaw.OMITTED if (j := self._simulation.omitted) is not None:
                return f"The truth has {self._fit.design.columns[j].label}, and the fit omits it."
            case Flaw.OMITTED:
                return f"The truth also has a hidden column z, which tends to rise with {along}."
        variance = "σ²/w" if self._fit.is_weighted else "σ²"
        return f"The errors are independent and normal, with variance {variance}."

    @property
    def dependence(self) -> str:
        """What becomes of dependent columns, if there are any."""
        if self._fit.full_rank:
            return ""
        names = listed([dependency.column.label for dependency in self._fit.dependencies], 3)
        return self._notation.say(
            "The columns are dependent, so the fit drops {names}, and the other true "
            "coefficients are those that give the same {X}{beta}.",
            names=names,
        )

    def survival(self, k: int) -> tuple[str, str]:
        """What still holds, and what fails. Either may be empty."""
        claims = [self._centre(k), self._spread(k)]
        if self._experiment.flaw in (Flaw.SKEWED, Flaw.HEAVY_TAILS):
            claims.append((False, f"{self.estimate_name(k)} is not exactly normal"))
        if self._simulation.solver.df:
            claims.append(self._variance())
            if self._experiment.draws >= _ENOUGH_DRAWS:
                claims.append(self._coverage(k))
        holding = "; ".join(text for holds, text in claims if holds)
        failing = "; ".join(text for holds, text in claims if not holds)
        return holding and f"Holds: {holding}.", failing and f"Fails: {failing}."

    def rivalry(self, k: int) -> str:
        """How the rival compares with least squares, by theory."""
        ours, theirs = self._simulation.least_squares, self._simulation.rival
        if theirs is None:
            return ""
        name = RIVAL_NAMES[self._experiment.rival]
        sizes = [math.hypot(each.bias[k], each.deviations[k]) for each in (theirs, ours)]
        bias = f"has bias {short(theirs.bias[k])}" if theirs.bias[k] else "is unbiased"
        measure = "root mean square error" if theirs.bias[k] or ours.bias[k] else "SD"
        start = f"For {self.true_name(k)}, {name} {bias}, with {measure}"
        if math.isclose(*sizes, rel_tol=1e-9):
            return f"{start} {short(sizes[0])}: a tie with least squares."
        digits = next((d for d in range(3, 12) if len({short(size, d) for size in sizes}) > 1), 12)
        pair = " against ".join(short(size, digits) for size in sizes)
        if sizes[0] < sizes[1]:
            return f"{start} {pair}: it beats least squares."
        is_spherical = self._experiment.flaw in (Flaw.NONE, Flaw.SKEWED, Flaw.HEAVY_TAILS)
        reason = ", as Gauss–Markov says" if is_spherical and not theirs.bias[k] else ""
        return f"{start} {pair}: least squares wins{reason}."

    @property
    def _along(self) -> str:
        j = self._simulation.solver.first_predictor
        return "the row number" if j is None else self._fit.design.columns[j].label

    def _subscript(self, k: int) -> str:
        first = self._notation.first_coefficient(self._fit.leading_ones)
        return subscript(self._simulation.solver.columns[k] + first)

    def _centre(self, k: int) -> tuple[bool, str]:
        name, bias = self.estimate_name(k), self._simulation.least_squares.bias[k]
        if not bias:
            return True, f"{name} is unbiased"
        return False, f"{name} is {short(abs(bias))} too {'high' if bias > 0 else 'low'} on average"

    def _spread(self, k: int) -> tuple[bool, str]:
        simulation = self._simulation
        ratio = (simulation.least_squares.deviations[k] / simulation.standard_errors[k]) ** 2
        name = self.estimate_name(k)
        if math.isclose(ratio, 1, rel_tol=1e-8):
            return True, f"{self.formula} gives Var {name}"
        return False, f"Var {name} is {_times(ratio)} times what {self.formula} gives"

    def _variance(self) -> tuple[bool, str]:
        ratio = self._simulation.expected_variance_ratio
        if math.isclose(ratio, 1, rel_tol=1e-8):
            return True, "s² is unbiased"
        return False, f"s² averages {_times(ratio)} σ²"

    def _coverage(self, k: int) -> tuple[bool, str]:
        share, level = self._simulation.coverage(k), self._experiment.level
        text = f"{share:.1%} of the {self.level} intervals caught {self.true_name(k)}"
        is_near = abs(share - level) <= _CHANCE * math.sqrt(
            level * (1 - level) / self._experiment.draws
        )
        # With every assumption met the level is exact, so any gap is chance.
        if is_near or self._experiment.flaw is Flaw.NONE:
            return True, f"{text}, within chance of {self.level}" if is_near else text
        return False, f"{text}, which is too {'few' if share < level else 'many'}"


def _times(ratio: float) -> str:
    """With digits enough to tell it from 1."""
    return short(ratio, max(3, 1 - math.floor(math.log10(abs(ratio - 1)))))
