"""The quantities of least squares: each one's shape, and its meaning in terms of the others."""

from functools import cache
from typing import NamedTuple

from hatmatrix.language import operators as op
from hatmatrix.language.parser import parse_line
from hatmatrix.language.spelling import HAT
from hatmatrix.language.tokens import Vocabulary
from hatmatrix.language.tree import Identifier, TextRange, Tree, quantity


class Quantity(NamedTuple):
    """`shape` is two of n, p, r (the rank), k (p − r), w (r − 1), m (n + p) and 1."""

    shape: str
    meaning: str = ""
    """In the other quantities' keys. Without one, it is data or it is free."""

    symbol: str = ""
    """How it is printed, where its key and the notation do not say."""


QUANTITIES = {
    "X": Quantity("np"),
    "y": Quantity("n1"),
    "n": Quantity("11"),
    "p": Quantity("11"),
    "beta": Quantity("p1"),
    "sigma": Quantity("11", symbol="σ"),
    "r": Quantity("11", "rank(X)"),
    "solver": Quantity("pn", "lstsq(X)"),
    "betahat": Quantity("p1", "solver y"),
    "yhat": Quantity("n1", "X betahat"),
    "e": Quantity("n1", "y - yhat"),
    "H": Quantity("nn", "X solver"),
    "epsilon": Quantity("n1", "y - X beta"),
    "ybar": Quantity("11", "mean(y)"),
    "SSE": Quantity("11", "e'e"),
    "SSM": Quantity("11", "||yhat - ybar||^2"),
    "SST": Quantity("11", "||y - ybar||^2"),
    "MSE": Quantity("11", "SSE/(n - r)"),
    "MSR": Quantity("11", "SSM/(r - 1)"),
    "s": Quantity("11", "sqrt(MSE)"),
    "R²": Quantity("11", "1 - SSE/SST"),
    "RMSE": Quantity("11", "sqrt(SSE/n)"),
    "deviance": Quantity("11", "n (log(2 acos(-1) SSE/n) + 1)"),
    "AIC": Quantity("11", "deviance + 2 (r + 1)"),
    "BIC": Quantity("11", "deviance + (r + 1) log(n)"),
    "theta": Quantity("11", "acos(sqrt(`R²`))", "θ"),
    # Weights and ridge. An ordinary fit has these values.
    "weights": Quantity("nn", "I", "W"),
    "each_weight": Quantity("n1", "diag(weights)", "w"),
    "penalty": Quantity("11", "0", "λ"),
    "penalised": Quantity("pp", "I", "D"),
    "X_aug": Quantity("mp", "[X; 0 X'X]"),
    "y_aug": Quantity("m1", "[y; 0 X'y]"),
    # Orthogonal bases
    "U": Quantity("nr", "gs(X)"),
    "D": Quantity("rr", "U'U"),
    "Q": Quantity("nr", "unit(U)"),
    "R": Quantity("rr", "Q'`X_*`"),
    # The SVD
    "left": Quantity("nr", "svdU(X)", "U"),
    "stretch": Quantity("rr", "svdS(X)", "Σ"),
    "right": Quantity("pr", "svdV(X)", "V"),
    "stretches": Quantity("r1", "diag(stretch)", "σ"),
    "squares": Quantity("r1", "svdsquares(X)", "λ"),
    "condition": Quantity("11", "cond(`X_*`)", "κ"),
    # Leaving one row out
    "h": Quantity("n1", "diag(H)"),
    "d": Quantity("n1", "e ./ (1 - h)"),
    "PRESS": Quantity("11", "d'd"),
    "cook": Quantity("n1", "(d .* d .* h)/(r MSE)", "D"),
    # A single predictor
    "x": Quantity("n1", "X[, p]"),
    "xbar": Quantity("11", "mean(x)"),
    "S_x,x": Quantity("11", "||x - xbar||^2"),
    "S_x,y": Quantity("11", "(x - xbar)'y"),
    "S_y,y": Quantity("11", "||y - ybar||^2"),
    "betahat_origin": Quantity("11", "x'y/(x'x)"),
    # Dependent columns
    "X_*": Quantity("nr", "col(X)"),
    "betahat_*": Quantity("r1", "lstsq(`X_*`, y)"),
    "beta_*": Quantity("r1", "lstsq(`X_*`, X beta)"),
    "betahat_min": Quantity("p1", "pinv(X) y"),
    "N": Quantity("pk", "null(X)"),
    "z": Quantity("p1", "N[, 1]"),
    "k": Quantity("11", "p - r"),
    # A new observation
    "v_new": Quantity("r1"),
    "epsilon_new": Quantity("11"),
    "y_new": Quantity("11", "v_new'`beta_*` + epsilon_new"),
    "yhat_new": Quantity("11", "v_new'`betahat_*`"),
    # One column, and the others that are controlled for
    "studied": Quantity("11"),
    "W": Quantity("nw", "`X_*`[, -(studied)]"),
    "M": Quantity("nn", "I - proj(W)"),
    "betahat_W": Quantity("w1", "`betahat_*`[-(studied)]"),
    "column_⊥": Quantity("n1", "M `X_*`[, (studied)]"),
    "y_⊥": Quantity("n1", "M y"),
    "VIF": Quantity("p1", "diag(inv(X'X)) .* diag(X'(I - ones(n, n)/n) X)"),
    # The fit without the last column, beside the whole one
    "X_short": Quantity("nw", "`X_*`[, -(r)]"),
    "betahat_short": Quantity("w1", "lstsq(X_short, y)"),
    "betahat_long": Quantity("w1", "`betahat_*`[-(r)]"),
    "beta_long": Quantity("w1", "`beta_*`[-(r)]"),
    "δ": Quantity("w1", "lstsq(X_short, `X_*`[, (r)])"),
    # An eigenvalue of H, and an eigenvector for it
    "eigenvalue": Quantity("11", symbol="λ"),
    "direction": Quantity("n1"),
    "w": Quantity("n1", "eigenvalue H direction + (1 - eigenvalue)(direction - H direction)"),
}

_WEIGHTED = {
    "ybar": "each_weight'y/sum(each_weight)",
    "xbar": "each_weight'x/sum(each_weight)",
    "SSE": "e'weights e",
    "SSM": "(yhat - ybar)'weights (yhat - ybar)",
    "SST": "(y - ybar)'weights (y - ybar)",
    "deviance": "n (log(2 acos(-1) SSE/n) + 1) - sum(log(each_weight))",
    "PRESS": "d'(each_weight .* d)",
    "cook": "(each_weight .* d .* d .* h)/(r MSE)",
    "S_x,x": "(x - xbar)'(each_weight .* (x - xbar))",
    "S_x,y": "(x - xbar)'(each_weight .* y)",
    "S_y,y": "(y - ybar)'(each_weight .* (y - ybar))",
    "betahat_origin": "x'(each_weight .* y)/(x'(each_weight .* x))",
    "betahat_min": "pinv(X) yhat",
}
"""The meanings that are different when the rows have weights."""

FREE = frozenset({"beta", "sigma", "v_new", "epsilon_new", "eigenvalue", "direction"})
"""What the data do not settle."""

SPELLINGS = {
    **{key: key for key in ("X", "y", "H", "e", "n", "p", "Q", "R", "R²", "MSE", "MSR", "PRESS")},
    **{key: key for key in ("VIF", "AIC", "BIC", "RMSE")},
    "Y": "y",
    "β": "beta",
    "σ": "sigma",
    "ε": "epsilon",
    "ȳ": "ybar",
    "Ȳ": "ybar",
    f"β{HAT}": "betahat",
    f"b{HAT}": "betahat",
    f"y{HAT}": "yhat",
    f"Y{HAT}": "yhat",
    f"ε{HAT}": "e",
    f"e{HAT}": "e",
    f"u{HAT}": "e",
    f"σ{HAT}": "s",
    f"μ{HAT}": "yhat",
    **dict.fromkeys(("SSE", "RSS", "SSres", "SSRes"), "SSE"),
    **dict.fromkeys(("SSR", "SSM", "ESS", "SSreg", "SSReg"), "SSM"),
    **dict.fromkeys(("SST", "SSTO", "TSS", "SStot", "SSTot"), "SST"),
    **dict.fromkeys(("x̄", "X̄"), "xbar"),
    **{f"S_{a}{b}": f"S_{a.lower()},{b.lower()}" for a, b in ("xx", "xy", "yy", "XX", "XY", "YY")},
}
"""What each spelling means in any notation. A notation's own letters come first."""

_KEYS = Vocabulary(frozenset({*QUANTITIES, "I"}))


@cache
def meaning_of(key: str, is_weighted: bool = False) -> Tree | None:
    """As a tree of other quantities, not yet fitted."""
    text = _WEIGHTED[key] if is_weighted and key in _WEIGHTED else QUANTITIES[key].meaning
    return in_quantities(text) if text else None


@cache
def in_quantities(text: str) -> Tree:
    """An expression in the quantities' keys, as the program itself writes one."""

    def resolved(tree: Tree) -> Tree:
        if isinstance(tree, Identifier):
            return op.IDENTITY() if tree.key == "I" else quantity(tree.key.lstrip("`"))
        if (power := tree.parts_of(op.POWER)) and power[0].applies(op.NORM):
            return op.SQUARED_NORM(*power[0].parts_of(op.NORM))
        return tree.changed(span=TextRange())

    return parse_line(text, _KEYS).sides[0].rewritten(resolved)
