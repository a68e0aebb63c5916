"""The calculator's values, against SymPy's."""

import random
from fractions import Fraction

import mpmath
import pytest
import sympy
from sympy import Matrix, Rational, sqrt

from hatmatrix import UserError, calc
from hatmatrix.export.copying import WholeMatrix
from hatmatrix.language import Scope, value_of
from hatmatrix.language import operators as op
from hatmatrix.notation import NumberStyle

DATA = {"x": [1, 2, 4, 5, 8], "w": [3, 1, 0, 2, 7], "y": [2, 1, 6, 4, 11]}
X = Matrix([[1, x] for x in DATA["x"]])
Y = Matrix(DATA["y"])
G = (X.T * X).inv()
H, B = X * G * X.T, G * X.T * Y
E, W = Y - H * Y, Matrix(DATA["w"])
a, b, c, d, sigma, lamda = sympy.symbols("a b c d sigma lamda")
BETA = Matrix(sympy.symbols("beta_0 beta_1"))


def typed(matrix):
    rows = (", ".join(str(entry).replace("**", "^") for entry in row) for row in matrix.tolist())
    return f"[{'; '.join(rows)}]"


def same(ours, theirs):
    ours, theirs = (v if v.is_Matrix else Matrix([v]) for v in map(sympy.S, (ours, theirs)))
    gaps = (ours - theirs).subs({a: Rational(3, 7), b: 5, c: -11, d: Rational(13, 2)})
    return all(
        sympy.simplify(gap) == 0 if gap.free_symbols else abs(gap.n(50)) < 1e-25 for gap in gaps
    )


def random_expression(chance, rows, columns, depth, entry):
    """As text, and as SymPy works it out."""

    def inner(height=rows, width=columns):
        return random_expression(chance, height, width, depth - 1, entry)

    kind = chance.choice(["sum", "product", "transpose", "scaled", "inverse", "power", "block"])
    if not depth:
        matrix = Matrix(rows, columns, lambda *_: entry())
        return typed(matrix), matrix
    if kind == "sum":
        (s, left), (t, right) = inner(), inner()
        return f"({s} - {t})", left - right
    if kind == "transpose":
        text, value = inner(columns, rows)
        return chance.choice(["({})'", "t({})", "({})^T", "({}).T"]).format(text), value.T
    if kind == "scaled":
        (s, square), (t, value) = inner(2, 2), inner()
        name, number = chance.choice([("det", square.det()), ("tr", square.trace())])
        return f"({name}({s}) * {t})", (number * value).expand()
    if kind in ("inverse", "power") and rows == columns:
        text, value = inner()
        if kind == "power" or value.det().equals(0):
            return f"({text})^2", (value * value).expand()
        return f"inv({text})", value.adjugate() / value.det()
    if kind == "block" and columns > 1:
        (s, left), (t, right) = inner(rows, 1), inner(rows, columns - 1)
        return f"[{s}, {t}]", left.row_join(right)
    middle = chance.randint(2, 3)
    (s, left), (t, right) = inner(rows, middle), inner(middle, columns)
    return f"({s} * {t})", left * right


@pytest.mark.parametrize("seed", range(40))
def test_random_expressions_agree_with_sympy(seed):
    chance = random.Random(seed)
    extras = [[], [], [sqrt(2), sqrt(3) / 2], [a, b + 1]][seed % 4]

    def entry():
        fraction = Rational(chance.randint(-9, 9), chance.choice([1, 1, 2, 3]))
        return chance.choice(extras) if extras and chance.random() < 0.2 else fraction

    size = 2 if extras else chance.randint(2, 3)
    text, value = random_expression(chance, size, size, 2 if extras else 3, entry)
    assert same(calc(text), value), text


@pytest.mark.parametrize("seed", range(12))
def test_subspaces_and_spectra_agree_with_sympy(seed):
    chance = random.Random(seed)
    rows, inner, columns = (chance.randint(2, 4) for _ in range(3))
    left, right = (
        Matrix(*shape, lambda *_: Rational(chance.randint(-5, 5), chance.choice([1, 2])))
        for shape in ((rows, inner), (inner, columns))
    )
    A = left * right
    text = typed(A)
    assert calc(f"rref({text})") == A.rref()[0]
    assert calc(f"rank({text})") == A.rank()
    assert calc(f"pinv({text})") == A.pinv()
    assert calc(f"proj({text})") == A * A.pinv()
    assert calc(f"col({text})") == Matrix.hstack(*A.columnspace())
    assert calc(f"null({text})") == Matrix.hstack(sympy.zeros(columns, 0), *A.nullspace())
    assert same(calc(f"orth({text})"), Matrix.hstack(*sympy.GramSchmidt(A.columnspace(), True)))
    with mpmath.workdps(50):
        numbers = mpmath.matrix([[mpmath.mpf(k.p) / k.q for k in row] for row in A.tolist()])
        expected = [sympy.Float(value, 50) for value in mpmath.svd_r(numbers, compute_uv=False)]
    assert same(calc(f"svdvals({text})"), Matrix(expected))


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("norm([1; -2; 1])", "sqrt(6)"),
        ("1/(1 + sqrt(2))", "-1 + sqrt(2)"),
        ("sqrt(8)/2 + 1/sqrt(2)", "3*sqrt(2)/2"),
        ("sqrt(1 + sqrt(2))^2", "1 + sqrt(2)"),
        ("sqrt(1000003^2 * 1000033 * 10^30) - 1000003 * 10^15 * sqrt(1000033)", "0"),
        ("0.1 + 0.2", "3/10"),
        ("2^3^2", "512"),
        ("-2^2", "-4"),
        ("8^(2/3)", "4"),
        ("1/2/2", "1/4"),
        ("[1 -2 3]·[1 1 1]", "2"),
        ("[1 - 2, 3][1; 1]", "2"),
        ("[1 2; 3 4][2,1]", "3"),
        ("sum(i^2, i, 1, 10)", "385"),
        (r"\sum_{k=0}^{3} 2^k", "15"),
        ("det([a b; c d])", "a*d - b*c"),
        ("norm([3t; 4t])", "5*Abs(t)"),
        ("eigvals([2 1; 1 3])[1]", "sqrt(5)/2 + 5/2"),
        ("eigvals([0 -1; 1 0])[1]", "I"),
        ("eigvals([2 0 0 0; 0 2 1 0; 0 1 3 1; 0 0 1 5])[3]", "2"),
        ("det(matrix(c(1, 2, 3, 4), nrow = 2, byrow = TRUE)[, c(2, 1)])", "2"),
        ("np.trace(np.array([[1, 2], [3, 4]]) @ np.eye(2))", "5"),
        ("sum(proj([6, 0, 0], [1, 1, 1]))", "6"),
        ("sd([1; 2; 6])^2", "7"),
    ],
)
def test_exact_values(line, value):
    result = value_of(line, Scope.free())
    assert result.exact
    assert sympy.S(result.strings()[0][0]) == sympy.S(value) == result.to_sympy()


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("X'X", X.T * X),
        ("H[2,3]", H[1, 2]),
        ("H[,2]", H[:, 1]),
        ("X[2:3, :]", X[1:3, :]),
        ("y[-1]", Y[1:, :]),
        ("h_ii", H.diagonal().T),
        ("betahat_0", B[0]),
        ("betahat[2]", B[1]),
        ("betahat_(5)", X[:4, :].solve_least_squares(Y[:4, :])),
        ("w'e", W.dot(E)),
        ("lstsq([1 x w], y)", X.row_join(W).solve_least_squares(Y)),
        ("[1 x x^2]'y", X.row_join(X[:, 1].applyfunc(lambda k: k * k)).T * Y),
        ("sum(x_i e_i^2)", sum(x * e * e for x, e in zip(DATA["x"], E, strict=True))),
        ("Q", X.QRdecomposition()[0]),
        ("R^-1", X.QRdecomposition()[1].inv()),
        ("R^2", 1 - E.dot(E) / (Y.dot(Y) - sum(Y) ** 2 / 5)),
        ("inv(X'X + lambda I)", (X.T * X + lamda * sympy.eye(2)).inv()),
        ("grad(e'e)", 2 * X.T * (X * BETA - Y)),
        ("Var(betahat)", sigma**2 * G),
        ("Var(H[1,] y .* 2)", 4 * sigma**2 * H[0, 0]),
        ("E(y'y)", 5 * sigma**2 + (X * BETA).dot(X * BETA)),
        ("E(e_1^2)", sigma**2 * (1 - H[0, 0])),
        ("se(betahat)", (G.diagonal().T * E.dot(E) / 3).applyfunc(sqrt)),
    ],
)
def test_values_on_data(line, value):
    assert same(calc(line, DATA, "y ~ x"), value)


def test_a_large_matrix_is_read_like_a_small_one():
    rows = [["-1/2", "0.25", "-0.5", "7"], ["3", "010", "-4/6", "0"]] * 3
    expected = Matrix([[Rational(Fraction(entry)) for entry in row] for row in rows])
    for between in (" ", ", "):
        text = f"[{'; '.join(map(between.join, rows))}]"
        assert calc(text) == expected
        assert calc(f"2{text}[2,3]") == Rational(-4, 3)
        assert calc(f"{text[:-1]} + 1]")[5, 3] == 1


def test_a_matrix_that_was_copied_for_another_program_reads_back():
    whole = WholeMatrix(value_of(typed(G), Scope.free()).fractions, NumberStyle())
    for text in (whole.r(), whole.numpy(), whole.latex()):
        assert value_of(text, Scope.free()).to_sympy() == G


def beta_probability(x, top, bottom):
    return mpmath.betainc(top / 2, bottom / 2, 0, top * x / (top * x + bottom), regularized=True)


@pytest.mark.parametrize(("level", "degrees"), [("0.975", 1), ("0.9", 7), ("0.001", 30)])
def test_quantiles_have_their_probabilities(level, degrees):
    wanted = float(Fraction(level))
    t, f = (float(calc(call.format(level, degrees))) for call in ("qt({}, {})", "qf({}, 3, {})"))
    inside = beta_probability(t * t, 1, degrees)
    assert float(0.5 + mpmath.sign(t) * inside / 2) == pytest.approx(wanted, rel=1e-11)
    assert float(beta_probability(f, 3, degrees)) == pytest.approx(wanted, rel=1e-11)
    assert calc(f"pt(qt({level}, {degrees}), df = {degrees}) = {level}")
    assert calc(f"pf({f!r}, 3, {degrees}, lower.tail = FALSE) = 1 - {level}")
    assert float(mpmath.ncdf(calc(f"qnorm({level})"))) == pytest.approx(wanted, rel=1e-11)


def test_a_rounded_value_says_so_and_its_exact_neighbours_stay_exact():
    value = value_of("eigvals([2 0 0 0; 0 2 1 0; 0 1 3 1; 0 0 1 5])", Scope.free())
    assert not value.exact
    assert [row[0][:6] for row in value.strings()] == ["5.4605", "3.2391", "2", "1.3003"]


@pytest.mark.parametrize("function", [f for f in op.FUNCTIONS if f.summary], ids=repr)
def test_each_listed_function_has_an_example_that_works(function):
    assert calc(function.example, DATA, "y ~ x") is not None


def test_python_gets_a_verdict_or_an_error():
    assert calc("A = [1 2; 3 4]\nA inv(A) = I") is sympy.true
    assert calc("Hy = y", DATA) is sympy.false
    with pytest.raises(UserError, match="no inverse"):
        calc("inv([1 2; 2 4])")
