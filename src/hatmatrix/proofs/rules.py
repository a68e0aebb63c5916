"""Every rule that a link may use. A new rule is one more record in RULES."""

from hatmatrix.proofs import calculus, laws, series
from hatmatrix.proofs.polynomials import Atom, Head, Polynomial
from hatmatrix.proofs.rewriting import Rewrite, at_atoms
from hatmatrix.proofs.rule import ProofRule, Standing


def _law(words: str, *rewrites: Rewrite, cases: tuple[ProofRule, ...] = ()) -> ProofRule:
    return ProofRule(Standing.LAW, words, laws=rewrites, cases=cases)


def _definition(*equations: str) -> ProofRule:
    return ProofRule(Standing.DEFINITION, equations=equations)


def _given(*equations: str) -> ProofRule:
    return ProofRule(Standing.GIVEN, equations=equations)


def _result(*equations: str, after: tuple[ProofRule, ...] = (), words: str = "") -> ProofRule:
    needs_ones = any(earlier.needs_ones for earlier in after)
    return ProofRule(Standing.RESULT, words, equations, after=after, needs_ones=needs_ones)


_TRANSPOSING = _law(
    "the transpose of each part",
    laws.TRANSPOSES,
    laws.TRANSPOSE_OF_NUMBER,
    laws.TRANSPOSE_IN_TRACE,
    cases=(
        _law("the transpose of a product", laws.TRANSPOSE_OF_PRODUCT),
        _law("the transpose of a sum", laws.TRANSPOSE_OF_SUM),
        _law("the transpose of an inverse", laws.TRANSPOSE_OF_INVERSE),
        _law("a number is its own transpose", laws.TRANSPOSE_OF_NUMBER),
        _law("a transpose has the same trace", laws.TRANSPOSE_IN_TRACE),
    ),
)
LENGTH = _law("a squared length as a product")
"""‖v‖² = vᵀv is only another spelling. It is named, but it does not count as one of two rules."""

_NORMAL = _result(
    "X'X betahat = X'y", "X'(y - X betahat) = 0", "X'yhat = X'y", words="the normal equations"
)
_FITTED = _result("yhat = H y", "X betahat = H y", "yhat = X(X'X)^-1 X'y")
_RESIDUALS = _result("e = (I - H)y", "e = y - H y", "e = (I - X(X'X)^-1 X')y", after=(_FITTED,))
_SYMMETRIC = _result("H' = H", "(H y)' = y'H")
_KEEPS_X = _result("H X = X")
_IDEMPOTENT = _result("H H = H")
_PROJECTION = _result("H'H = H", "H H' = H", after=(_SYMMETRIC, _IDEMPOTENT))
_REST_SYMMETRIC = _result("(I - H)' = I - H", "((I - H)y)' = y'(I - H)", after=(_SYMMETRIC,))
_REST_IDEMPOTENT = _result("(I - H)(I - H) = I - H", after=(_IDEMPOTENT,))
_REST_PROJECTION = _result(
    "(I - H)'(I - H) = I - H",
    "(I - H)(I - H)' = I - H",
    after=(_REST_SYMMETRIC, _REST_IDEMPOTENT),
)
_KILLS_X = _result("(I - H)X = 0", after=(_KEEPS_X,))
_ORTHOGONAL = _result("X'e = 0", "X'(y - yhat) = 0", after=(_NORMAL,))
_FIT_ORTHOGONAL = _result("yhat'e = 0", "yhat'(y - yhat) = 0", after=(_ORTHOGONAL, _IDEMPOTENT))
_SSE = _result("SSE = y'y - betahat'X'y", "e'e = y'y - betahat'X'y", after=(_NORMAL,))
_TRACE = _result("tr(H) = p")
_REST_TRACE = _result("tr(I - H) = n - p", after=(_TRACE,))
_IN_ERRORS = _result("e = (I - H)epsilon", "(I - H)y = (I - H)epsilon", after=(_KILLS_X,))
_UNBIASED = _result("E(betahat) = beta")
_MEAN_OF_E = _result("E(e) = 0", after=(_UNBIASED,))
_EXPECTED_SSE = _result("E(SSE) = (n - p)sigma^2", "E(e'e) = (n - p)sigma^2", after=(_REST_TRACE,))
_VARIANCE = _result("Var(betahat) = sigma^2 (X'X)^-1")
_KEEPS_ONES = ProofRule(
    Standing.GIVEN, equations=("H 1 = 1", "H J = J", "(I - H)1 = 0"), needs_ones=True
)
_GRAM = _result("X'X = R'R", "(X'X)^-1 X' = (R'R)^-1 R'Q'", "X(X'X)^-1 X' = Q R(R'R)^-1 R'Q'")

_MEAN_OF_Y = _given("E(y) = X beta")
_SPREAD_OF_Y = _given("Var(y) = sigma^2 I")
_SPREAD_OF_ERRORS = _given(
    "Var(epsilon) = sigma^2 I", "E(epsilon epsilon') = sigma^2 I", "E(epsilon'epsilon) = n sigma^2"
)


def _under_the_model(polynomial: Polynomial) -> Polynomial:
    for rule in (_MEAN_OF_Y, _MEAN_OF_E, _SPREAD_OF_Y, _SPREAD_OF_ERRORS):
        polynomial = rule.rewrites[0](polynomial)
    return laws.TRANSPOSE_OF_PRODUCT(calculus.ERRORS_AVERAGE_ZERO(polynomial))


def _quadratic_under_the_model(atom: Atom) -> Polynomial | None:
    general = calculus.EXPECTED_QUADRATIC(atom.alone)
    return None if general is atom.alone else _under_the_model(general)


RULES = (
    _TRANSPOSING,
    _law("multiplying out", laws.MULTIPLYING_OUT),
    _law("expanding a squared length", laws.EXPANDING_A_SQUARE, laws.TRANSPOSE_OF_NUMBER),
    _law("an inverse cancelling", laws.CANCELLING),
    _law("the inverse of a product", laws.INVERSE_OF_PRODUCT),
    _law("the cyclic trace", *laws.CYCLIC_TRACE, calculus.QUADRATIC_AS_TRACE),
    _law("the trace of a sum", *laws.LINEAR_TRACE),
    _law("the trace of I", laws.TRACE_OF_IDENTITY),
    _law("the rules of determinants", laws.DETERMINANTS),
    _law("a sum as a product", series.SERIES_AS_PRODUCT),
    _law("the diagonal of I", series.ENTRY_OF_IDENTITY),
    _law("the linearity of E", *calculus.LINEAR_EXPECTATION),
    _law("constants come out of Var and Cov", *calculus.LINEAR_COVARIANCE),
    _law("the definition of Var and Cov", *calculus.MEANING_OF_COVARIANCE),
    _law(
        "the expectation of a quadratic form",
        calculus.EXPECTED_QUADRATIC,
        at_atoms(_quadratic_under_the_model, Head.EXPECTATION),
    ),
    _law("differentiating term by term", *calculus.DIFFERENTIATING),
    _definition("H = X(X'X)^-1 X'"),
    _definition("betahat = (X'X)^-1 X'y"),
    _definition("yhat = X betahat"),
    _definition("e = y - X betahat", "e = y - yhat"),
    _definition(
        "SSE = e'e",
        "SSE = (y - X betahat)'(y - X betahat)",
        "SSE = ||y - yhat||^2",
        "SSE = sum((y_i - yhat_i)^2)",
    ),
    _definition(
        "SST = ||y - ybar 1||^2",
        "SST = y'y - n ybar^2",
        "SST = y'y - y'J y/n",
        "SST = sum((y_i - ybar)^2)",
    ),
    _definition("SSR = ||yhat - ybar 1||^2", "SSR = sum((yhat_i - ybar)^2)"),
    _definition("MSE = SSE/(n - p)", "MSE = e'e/(n - p)"),
    _definition("R^2 = 1 - SSE/SST"),
    _definition("ybar = 1'y/n", "ybar = (y'1)/n"),
    _definition("J = 1 1'", "y'J y = (1'y)^2", "y'J y = (y'1)^2"),
    _definition("X^+ = (X'X)^-1 X'"),
    _given("y = X beta + epsilon", "epsilon = y - X beta"),
    ProofRule(Standing.GIVEN, equations=("E(epsilon) = 0",), laws=(calculus.ERRORS_AVERAGE_ZERO,)),
    _MEAN_OF_Y,
    _SPREAD_OF_ERRORS,
    _SPREAD_OF_Y,
    _given("X = Q R"),
    _given("Q'Q = I"),
    _given("1'1 = n"),
    ProofRule(
        Standing.GIVEN,
        "a projection's rank is its trace",
        ("rank(H) = tr(H)", "rank(I - H) = tr(I - H)"),
    ),
    _KEEPS_ONES,
    _NORMAL,
    _FITTED,
    _RESIDUALS,
    _SYMMETRIC,
    _KEEPS_X,
    _IDEMPOTENT,
    _REST_SYMMETRIC,
    _REST_IDEMPOTENT,
    _PROJECTION,
    _REST_PROJECTION,
    _KILLS_X,
    _result("H(I - H) = 0", after=(_IDEMPOTENT,)),
    _ORTHOGONAL,
    _result("H e = 0", "(I - H)e = e", after=(_ORTHOGONAL, _IDEMPOTENT)),
    _result("H yhat = yhat", after=(_KEEPS_X, _IDEMPOTENT)),
    _FIT_ORTHOGONAL,
    _result("y'y = yhat'yhat + e'e", after=(_FIT_ORTHOGONAL,)),
    _SSE,
    _result("SSE = y'(I - H)y", "e'e = y'(I - H)y", after=(_REST_IDEMPOTENT,)),
    _TRACE,
    _REST_TRACE,
    _result("betahat = beta + (X'X)^-1 X'epsilon", "betahat = (X'X)^-1 X'(X beta + epsilon)"),
    _IN_ERRORS,
    _UNBIASED,
    _result("E(yhat) = X beta", after=(_UNBIASED,)),
    _MEAN_OF_E,
    _VARIANCE,
    _result("Var(yhat) = sigma^2 H", after=(_VARIANCE,)),
    _result("Var(e) = sigma^2 (I - H)", after=(_REST_PROJECTION,)),
    _EXPECTED_SSE,
    _result("1'e = 0", "1'yhat = 1'y", after=(_KEEPS_ONES,)),
    _result("SSR = y'(H - J/n)y", after=(_KEEPS_ONES,)),
    _result("J J = n J", "J 1 = n 1"),
    _GRAM,
    _result("H = Q Q'", after=(_GRAM,)),
    _result("betahat = R^-1 Q'y", "R betahat = Q'y", after=(_GRAM,)),
)
"""Where two would do, the earlier one is named."""
