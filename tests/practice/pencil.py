"""A student with a pencil: the hand calculation and its slips in Python's own fractions.

It shares no arithmetic with the program, so it is an independent check on the marking.
"""

from fractions import Fraction as F
from math import floor, lcm

from hatmatrix.document.document import Answer


def transpose(a):
    return [list(column) for column in zip(*a, strict=True)]


def times(a, b):
    return [[sum(u * v for u, v in zip(r, c, strict=True)) for c in transpose(b)] for r in a]


def each(change, a):
    return [[change(v) for v in row] for row in a]


def minor(a, i, j):
    return [row[:j] + row[j + 1 :] for k, row in enumerate(a) if k != i]


def det(a):
    return sum((-1) ** j * v * det(minor(a, 0, j)) for j, v in enumerate(a[0])) if a else F(1)


def adjugate(a, sign=-1):
    return [[sign ** (i + j) * det(minor(a, j, i)) for j in range(len(a))] for i in range(len(a))]


def inverse(a):
    return each(lambda v: v / det(a), adjugate(a))


def design(problem):
    """X and y. For dependent columns, X has just the independent ones."""
    *predictors, y = problem.columns.values()
    if problem.kind == "groups":
        predictors = [[int(g == k) for g in predictors[0]] for k in sorted({*predictors[0]})[1:]]
    columns = each(F, predictors[:1] if problem.kind == "dependent" else predictors)
    if problem.kind == "parabola":
        columns.append([v * v for v in columns[0]])
    if problem.kind not in ("origin", "matrix"):
        columns.insert(0, [F(1)] * len(y))
    return transpose(columns), [[F(v)] for v in y]


def work(X, y, **slips):
    """Every step, going on from any that `slips` gives."""
    w = dict(slips)
    w.setdefault("xtx", times(transpose(X), X))
    w.setdefault("xty", times(transpose(X), y))
    w.setdefault("xtx_inv", inverse(w["xtx"]))
    w.setdefault("beta", times(w["xtx_inv"], w["xty"]))
    w.setdefault("fitted", times(X, w["beta"]))
    w.setdefault("residuals", [[a - b] for (a,), (b,) in zip(y, w["fitted"], strict=True)])
    w.setdefault("sse", [[sum(v * v for (v,) in w["residuals"])]])
    w.setdefault("hat", times(times(X, w["xtx_inv"]), transpose(X)))
    w.setdefault("leverage", [[row[i]] for i, row in enumerate(w["hat"])])
    return w


def solution(problem):
    X, y = design(problem)
    right = work(X, y)
    if problem.kind == "dependent":
        whole = [[*row, F(v)] for row, v in zip(X, problem.columns["x2"], strict=True)]
        right["xtx"], right["xty"] = times(transpose(whole), whole), times(transpose(whole), y)
        right["beta"].append([F(0)])
        del right["xtx_inv"]
    return right


def slips(problem):
    """(name, step, what the student writes) for each mistake that this problem has room for."""
    X, y = design(problem)
    w, p, ones = work(X, y), len(X[0]), problem.kind not in ("origin", "matrix")
    xtx, xty, inv, e = w["xtx"], w["xty"], w["xtx_inv"], w["residuals"]
    last = [row[-1] for row in X]
    yield "xxt_for_xtx", "xtx", times(X, transpose(X))
    yield "square_of_sum", "xtx", [*xtx[:-1], [*xtx[-1][:-1], sum(last) ** 2]]
    if ones:
        yield "ones_left_out", "xtx", minor(xtx, 0, 0)
        yield "ones_left_out", "beta", work([row[1:] for row in X], y)["beta"]
    if p > 1:
        yield "determinant_forgotten", "xtx_inv", adjugate(xtx)
        yield "determinant_forgotten", "beta", times(adjugate(xtx), xty)
        yield "adjugate_signs", "xtx_inv", each(lambda v: v / det(xtx), adjugate(xtx, sign=1))
        yield "entrywise_inverse", "xtx_inv", each(lambda v: v and 1 / v, xtx)
        yield "entrywise_product", "beta", [[inv[j][j] * xty[j][0]] for j in range(p)]
        yield "coefficients_reversed", "beta", w["beta"][::-1]
    if p == 2:
        (a, b), (c, d) = xtx
        yield "determinant_added", "xtx_inv", each(lambda v: v / (a * d + b * c), adjugate(xtx))
        yield "adjugate_swap", "xtx_inv", each(lambda v: v / det(xtx), [[a, -b], [-c, d]])
        yield "adjugate_skipped", "xtx_inv", each(lambda v: v / det(xtx), xtx)
    if p == 2 and ones:
        yield "product_of_sums", "xty", [xty[0], [sum(last) * xty[0][0]]]
    turned = [[*row[:-1], v] for row, (v,) in zip(X, y, strict=True)]
    if det(times(transpose(turned), turned)):
        yield "x_y_exchanged", "beta", work(turned, transpose([last]))["beta"]
    if p == 3:
        slopes = [work([[row[0], row[j]] for row in X], y)["beta"][1] for j in (1, 2)]
        level = (xty[0][0] - slopes[0][0] * xtx[0][1] - slopes[1][0] * xtx[0][2]) / len(X)
        yield "separate_slopes", "beta", [[level], *slopes]
    elif problem.kind == "matrix":
        yield "separate_slopes", "beta", [[xty[j][0] / xtx[j][j]] for j in range(p)]
    yield "residuals_reversed", "residuals", each(lambda v: -v, e)
    yield "residuals_unsquared", "sse", [[sum(v for (v,) in e)]]
    if F((sse := w["sse"][0][0]) ** 0.5).limit_denominator(100) ** 2 != sse:
        yield "length_for_square", "sse", [[f"sqrt({sse})"]]
    k = min(range(len(e)), key=e.__getitem__)
    yield "dropped_sign", "residuals", [*e[:k], [abs(e[k][0])], *e[k + 1 :]]
    yield "inverse_rounded", "beta", times(each(lambda v: F(to_places(v, 2)), inv), xty)


def to_places(value, places, cut=False):
    size = floor(abs(value) * 10**places + (0 if cut else F(1, 2)))
    return f"{'-' * (value < 0)}{size // 10**places}.{size % 10**places:0{places}}"


def typed(matrix, write=str, factor=""):
    return Answer(tuple(tuple(map(write, row)) for row in matrix), factor)


def spellings(matrix):
    """The ways in which a careful student might write a matrix."""
    common = lcm(*(F(v).denominator for row in matrix for v in row))
    yield typed(matrix)
    yield typed(matrix, lambda v: f"{F(v).numerator * 3}/{F(v).denominator * 3}")
    yield typed(matrix, lambda v: str(v * common), f"1/{common}")
    yield typed(matrix, lambda v: to_places(v, 2))
    yield typed(matrix, lambda v: to_places(v, 4))
    yield typed(matrix, lambda v: to_places(v, 3, cut=True))


def guess(matrix, random):
    """Random small numbers, in the right shape."""
    while True:
        wrong = each(lambda v: F(random.randint(-20, 20), random.choice([1, 2, 3])), matrix)
        if wrong != matrix:
            return wrong


def near_miss(matrix, random):
    """The right answer, with one numerator off by up to 9."""
    wrong = each(F, matrix)
    row = random.choice(wrong)
    j = random.randrange(len(row))
    row[j] += F(random.choice([-1, 1]) * random.randint(1, 9), row[j].denominator)
    return wrong
