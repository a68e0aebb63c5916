"""The analysis of variance: the squared lengths of y's perpendicular parts."""

from dataclasses import dataclass
from itertools import groupby, takewhile

from flint import fmpq

from hatmatrix.exact.gram_schmidt import gram_schmidt
from hatmatrix.exact.matrix import NOISE
from hatmatrix.exact.rationals import Rational
from hatmatrix.regression.coding import Column
from hatmatrix.regression.distributions import f_tail
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.inference import Inference
from hatmatrix.regression.undefined import Undefined
from hatmatrix.syntax import Term

_NO_DIMENSION = Undefined("this part has no dimensions")


@dataclass(frozen=True)
class VariationSource:
    """y's part in a subspace: the dimension of that subspace, and the part's squared length."""

    fit: Fit
    df: int
    sum_of_squares: Rational

    @property
    def mean_square(self) -> Rational | Undefined:
        return self.sum_of_squares / self.df if self.df else _NO_DIMENSION

    @property
    def f_statistic(self) -> Rational | Undefined:
        return Inference(self.fit).f_ratio(self.sum_of_squares, self.df)

    @property
    def p_value(self) -> float | Undefined:
        f = self.f_statistic
        return f if isinstance(f, Undefined) else f_tail(f, self.df, self.fit.df_residual)


def decomposition(fit: Fit) -> tuple[VariationSource, VariationSource, VariationSource]:
    """The model, the residuals and their total, about the mean if the fit is centred."""
    return (
        VariationSource(fit, fit.df_model, fit.sst - fit.sse),
        VariationSource(fit, fit.df_residual, fit.sse),
        VariationSource(fit, fit.n - fit.centred, fit.sst),
    )


def sequential(fit: Fit) -> dict[Term, VariationSource]:
    """What each term adds to those before it, as in R's anova(lm). They sum to the model's part.

    A centred fit starts from the mean, even where the formula has no intercept of its own.
    """
    columns = given = [fit.design.columns[j] for j in fit.kept]
    if fit.centred and not fit.design.model.intercept:
        # The last column that the ones vector needs adds nothing once that vector comes first.
        weights = fit.solve(fit.ones)
        floor = 0 if fit.space.exact else NOISE * fit.n
        last = max(j for j in fit.kept if weights[j, 0] ** 2 > floor * fit.inverse[j, j])
        columns = [Column(), *(fit.design.columns[j] for j in fit.kept if j != last)]
    X = fit.design.unscaled(columns)
    orthogonal = gram_schmidt(X, weighted=True)
    products = (orthogonal.mixing.T @ (X.T @ fit.y.weighted)).stored
    gains: list[Rational] = [
        products[k, 0] ** 2 / square for k, square in enumerate(orthogonal.squares)
    ]
    if columns == given:
        # Columns after the last that ŷ uses add nothing, which balls would be slow to prove.
        for k in takewhile(lambda k: not fit.beta[fit.kept[k], 0], reversed(range(fit.rank))):
            gains[k] = fmpq(0)
    sources = {}
    for term, members in groupby(zip(columns, gains, strict=True), key=lambda pair: pair[0].term):
        parts = [gain for _, gain in members]
        total = sum(parts, fmpq(0))
        if term:
            sources[term] = VariationSource(
                fit, len(parts), total if total > fit.noise else fmpq(0)
            )
    return sources
