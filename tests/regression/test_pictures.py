"""The floats behind the plots, against the exact values."""

import numpy as np
import pytest
from fitting import document_of, explicit, fit_of, free_matrices
from flint import fmpq
from hypothesis import given

from hatmatrix.document import edits
from hatmatrix.plotdata.bowl import Bowl
from hatmatrix.plotdata.fit.curves import Path, Profile
from hatmatrix.plotdata.fit.groups import Group
from hatmatrix.plotdata.fit.predictors import Predictors
from hatmatrix.plotdata.floats import floats, scale_for
from hatmatrix.plotdata.trial_beta import Split, pulled
from hatmatrix.regression import Matrix, Undefined, derive
from hatmatrix.regression.comparison import nesting
from hatmatrix.syntax import Name

_Y = "3 1 4 1 5 9 2 6 5 3 5 8"
_POWERS = " + ".join(f"I(x^{k})" for k in range(1, 10))
HARD = {
    "nanoseconds": ("y ~ x", [1_760_000_000 * 10**9 + 10 * k for k in range(12)]),
    "cubic in the year": ("y ~ x + I(x^2) + I(x^3)", range(2010, 2022)),
    "ninth degree": (f"y ~ {_POWERS}", [f"{-9 + k / 2}" for k in range(12)]),
    "nearly dependent": ("y ~ x + I(x^2)", range(100, 112)),
    "tiny": ("y ~ x + I(x^2)", [f"{k}e-140" for k in range(1, 13)]),
    "huge": ("y ~ x", [f"{k}e299" for k in range(-5, 7)]),
}


@pytest.mark.parametrize("case", HARD)
def test_plots_agree_with_the_exact_values(case):
    formula, x = HARD[case]
    fit = fit_of(formula, x=x, y=_Y)
    across, up = scale_for(fit.design.typed("x")), scale_for(fit.y)
    exact = np.array([up.plotted(value) for value in fit.fitted.values()])
    xs = floats(fit.design.typed("x"), across)
    row = Profile(Predictors(fit), (Name("x"),)).rows(Group("", {}))
    curve = Path([(x, row([across.value(x)])) for x in xs.tolist()]).heights(fit.beta, up)
    assert len(set(xs)) == 12
    assert floats(fit.fitted, up) == pytest.approx(exact, abs=1e-9)
    assert curve == pytest.approx(exact, abs=1e-9)
    leverages = (fit.space.orthonormal_basis**2).sum(axis=1)
    assert leverages == pytest.approx([float(h) for h in fit.leverages], abs=1e-9)


@given(free_matrices(columns=(2, 4)))
def test_the_bowl_holds_the_other_coefficients_at_their_best(columns):
    fit = fit_of("y ~ 0 + .", **columns)
    bowl = Bowl(fit, (0, 1))
    beta = bowl.beta_at([fmpq(2), fmpq(-1, 3)])
    slopes = explicit(fit.X).T * (explicit(fit.y) - explicit(fit.X) * explicit(beta))
    split = Split.at(fit, beta)
    assert (beta[0, 0], beta[1, 0]) == (2, fmpq(-1, 3))
    assert not any(slopes[2:])
    assert split.total == split.least + split.excess
    reach = np.sqrt([float(r) for r in bowl.reaches])
    curvature = np.array(bowl.curvature, float)
    for steps in bowl.contours(2):
        d = steps * reach[:, None]
        assert (d * (curvature @ d)).sum(axis=0) == pytest.approx(4 * float(bowl.depth))


def test_pulling_a_line_at_the_mean_slides_it():
    fit = fit_of(x="0 1 3 4", y="0 8 8 20")
    beta = pulled(fit, fit.beta, Matrix.of([[1, 2]]), fmpq(12), fmpq(1, 10))
    assert beta.tolist() == [[4], [4]]


class TestNesting:
    document = document_of("y ~ a + b", a="1 2 3 4 6", b="2 1 0 5 5", y="3 1 4 1 9")

    def compare(self, other):
        return nesting(derive(self.document).fit, derive(other).fit)

    @pytest.mark.parametrize("formula", ["y ~ a", "y ~ I(a + b)", "y ~ 0 + a + b"])
    def test_f_is_the_drop_in_sse_over_s_squared(self, formula):
        found = self.compare(edits.set_formula(self.document, formula))
        gap = explicit(found.larger.fitted) - explicit(found.smaller.fitted)
        assert explicit(found.smaller_fitted) == explicit(found.smaller.fitted)
        assert str(found.f_statistic * found.larger.sigma_squared) == str(gap.dot(gap))

    def test_there_is_no_test_for_other_data_or_crossing_models(self):
        smaller = edits.set_formula(self.document, "y ~ a")
        reasons = {
            "same rows": edits.switch_rows(smaller, [0], on=False),
            "same response": edits.set_cell(smaller, 0, 2, "4"),
            "neither model": edits.set_cell(smaller, 0, 0, "4"),
            "same column space": edits.set_formula(smaller, "y ~ a + I(a - b)"),
        }
        for words, other in reasons.items():
            found = self.compare(other)
            assert isinstance(found, Undefined)
            assert words in found.reason
