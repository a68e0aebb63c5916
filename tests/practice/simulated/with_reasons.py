"""Students of row reduction, choices, counterexamples, a point to place, and proofs."""

import re
from fractions import Fraction
from itertools import product
from math import gcd

import numpy as np
import sympy
from numpy.linalg import lstsq, matrix_rank, norm
from practice.simulated.paper import numbers_in
from practice.simulated.with_matrices import right_side

SPELLINGS = (
    "{a}R{i} + ({b})R{k}",
    "R{i} → {a}R{i} + ({b})R{k}",
    "({b})r_{k} + {a}r_{i} -> r_{i}",
    "replace row {i} by {a} times row {i} plus {b} times row {k}",
)


def eliminate(s, name, matrix, width, to_echelon=False):
    """Without fractions, and from the lowest row that will do, which the tutor never chooses."""
    rows = [[Fraction(round(v)) for v in row] for row in matrix]
    lines, wrong, by_hand = [], {}, s.choose(True, True, False)

    def write(move):
        cells = [s.habits.text(float(v)) for row in rows for v in row]
        lines.append((move, *cells) if by_hand else (move,))
        return cells

    for j in range(width):
        if not rows[j][j]:
            k = max(k for k, row in enumerate(rows) if row[j])
            rows[j], rows[k] = rows[k], rows[j]
            write(s.choose(f"swap {j + 1} {k + 1}", f"R{j + 1} ↔ R{k + 1}"))
        for i in reversed(range(j if to_echelon else 0, len(rows))):
            if i != j and rows[i][j]:
                common = gcd(int(rows[j][j]), int(rows[i][j])) * (1 if rows[j][j] > 0 else -1)
                a, b, old = rows[j][j] / common, -rows[i][j] / common, rows[i]
                rows[i] = [a * u + b * v for u, v in zip(old, rows[j], strict=True)]
                spelling = s.choose(*SPELLINGS[a != 1 :])
                cells = write(spelling.format(a=a, b=b, i=i + 1, k=j + 1))
                others = {
                    "row_right_side_left": old[-1],
                    "row_sign_slipped": a * old[-1] - b * rows[j][-1],
                    "row_multiplier_left": a * old[-1] + b / abs(b) * rows[j][-1],
                }
                for slip, value in others.items():
                    if abs(value) != abs(rows[i][-1]) and [*others.values()].count(value) == 1:
                        changed = [*cells]
                        changed[(i + 1) * len(old) - 1] = str(value)
                        wrong[slip] = len(lines) - 1, (lines[-1][0], *changed)
    for j in range(0 if to_echelon else width):
        if (pivot := rows[j][j]) != 1:
            rows[j] = [v / pivot for v in rows[j]]
            write(s.choose(f"R{j + 1}/({pivot})", f"divide row {j + 1} by {pivot}"))
    slips = {slip: [*lines[:k], line, *lines[k + 1 :]] for slip, (k, line) in wrong.items()}
    s.lines(name, lines, **slips)
    return np.array(rows, dtype=float)


def echelon_form(s):
    last = eliminate(s, "system_reduction", np.column_stack([s.X, s.y]), 2, True)[-1, -1]
    right, wrong = ("None", "Exactly one") if last else ("Exactly one", "None")
    s.tick("count", right, inconsistency_missed=wrong)
    s.write("nearest", lstsq(s.X, s.y)[0])


def row_reduction(s):
    G, right = s.write("xtx", s.X.T @ s.X), right_side(s)
    s.write("beta", eliminate(s, "normal_reduction", np.column_stack([G, right]), 2)[:, -1])


def gauss_jordan(s):
    G = s.write("xtx", s.X.T @ s.X)
    s.write("xtx_inv", eliminate(s, "inverse_reduction", np.hstack([G, np.eye(3)]), 3)[:, 3:])


def edited(s, sentence):
    x, y, sentence = s.X[:, 1].copy(), s.y.copy(), sentence.replace("down by ", "up by -")
    row = re.search(r"row (\d)", sentence)
    where = int(row[1]) - 1 if row and "very" not in sentence else slice(None)
    column = y if re.search(r"\b[yYb]\b", sentence) else x
    column *= 2 if "doubled" in sentence else 3 if "tripled" in sentence else 1
    for verb, text in re.findall(r"(up by|multiplied by|becomes) (\S+)", sentence):
        (k,), old = numbers_in(text), column[where]
        column[where] = {"up by": old + k, "multiplied by": old * k, "becomes": k}[verb]
    return x, y


def measured(words, x, y):
    X = np.column_stack([np.ones(len(x)), x])
    H, (slope, level) = X @ np.linalg.pinv(X), np.polyfit(x, y, 1)
    i, e = int((re.findall(r"\d", words) or "1")[0]) - 1, y - H @ y
    values = {
        "slope": slope,
        "intercept|height": level,
        "leverage|diagonal": H[i, i],
        "residual|entry": e[i],
        "": e @ e,
    }
    return next(value for pattern, value in values.items() if re.search(pattern, words))


def predicting(s):
    first, *rest = s.problem.tasks
    change, what = first.ask.split(" What happens to ")
    gap = measured(what, *edited(s, change)) - measured(what, s.X[:, 1], s.y)
    s.tick("trend", "same" if abs(gap) < 1e-9 else "rises" if gap > 0 else "falls")
    for task in rest:
        what, change = task.ask.split(" Find ")[1].split(" if ")
        s.write(task.name, measured(what, *edited(s, change)))


def interpreting(s):
    beta, story = lstsq(s.X, s.y)[0], s.problem.statement
    asked, size = numbers_in(s.problem.tasks[1].ask), f"{abs(beta[1]):.0f}"
    if "natural logarithm" in story:
        s.tick("meaning", f"about {abs(100 * beta[1]):.0f}%", log_scale_misread="dollars")
        s.write("change", np.exp(asked[0] * beta[1]), log_scale_misread=1 + asked[0] * beta[1])
    elif "base 2" in story:
        s.tick("meaning", f"doubles.* {size} minutes", log_scale_misread="extra mg")
        s.write("change", np.log2(asked[0]) * beta[1], log_scale_misread=asked[0] * beta[1])
    elif "crates" in story:
        s.tick("meaning", f"same load.* {size} minutes", others_not_fixed="Whatever")
        change = beta[1:] @ [asked[0], -asked[1]]
        s.write("change", change, change_for_level=beta[0] + change)
    elif "wheat" in story:
        s.tick("meaning", f"{size} kg \\w+ than variety A", wrong_baseline="than variety C")
        s.write("change", beta[2] - beta[1], wrong_baseline=beta[2])
    else:
        response = re.findall(r" is the ([a-z ]+) \(", story)[1]
        way = "higher" if beta[1] > 0 else "lower"
        s.tick("meaning", f"each.*predicted {response} is {size} .*{way}", change_for_level="^With")
        s.write("change", asked[0] * beta[1], slope_turned_round=asked[0] / beta[1])


def true_or_false(s):
    """Tries whole combinations of a basis of the vectors that the statement starts from."""
    X, y = s.X, s.y
    H = X @ np.linalg.pinv(X, 1e-9)
    e, eye = y - H @ y, np.eye(s.n)

    def off(line):
        return lambda u: matrix_rank(np.column_stack([u, line]), 1e-9) == 2

    def nonzero(matrix):
        return lambda u: norm(matrix @ u) > 1e-9

    # By a phrase of the statement: M for the premise Mu = 0, and whether u then breaks it.
    statements = {
        "{X}{T}u = 0, then u = 0": (X.T, nonzero(eye)),
        "shortens": (eye - H, nonzero(eye)),
        "same projection": (X.T, nonzero(eye)),
        "first column": (np.array([y, X[:, 0]]), nonzero(H)),
        "add to 0": (X.T, nonzero(np.ones(s.n))),
        "multiple of {e}": (X.T, off(e)),
        "multiple of {yhat}": (eye - H, off(H @ y)),
        "If {X}u = 0": (X, nonzero(np.eye(s.p))),
        "If {X}{T}{X}u": (X.T @ X, nonzero(X)),
        "every column": (H, nonzero(X.T)),
        "u = u and": (np.vstack([eye - H, X.T]), nonzero(eye)),
        "lengthens": (0 * eye, lambda u: norm(H @ u) > norm(u) + 1e-9),
        "combination": (eye - H, nonzero(e)),
    }
    for task in s.problem.tasks:
        *_, phrase = (p for p in statements if task.notation.say(p) in task.ask)
        premise, breaks = statements[phrase]
        basis = whole_null_space(premise)
        tries = (np.dot(c, basis) for c in product((-1, 1, 2), repeat=len(basis)) if basis)
        found = [u + y if phrase == "same projection" else u for u in tries if breaks(u)]
        s.lines(task.name, [(f"{v:.0f}",) for v in s.choose(*found)] if found else [("true",)])


def whole_null_space(matrix):
    exact = sympy.Matrix([[Fraction(v).limit_denominator(10**4) for v in row] for row in matrix])
    return [np.array(v.T * sympy.ilcm(1, *(c.q for c in v)), float)[0] for v in exact.nullspace()]


def moving_a_point(s):
    """Searches the part of the plane that the picture shows, in the steps of the arrow keys."""
    x, y = s.X[:5, 1], s.y[:5]
    own = np.polyfit(x, y, 1)
    u, v = (m.ravel() for m in np.meshgrid(np.arange(-10, 10.5, 0.5), np.arange(-40, 40, 0.5)))
    xs = np.column_stack([np.tile(x, (len(u), 1)), x.mean() + u])
    ys = np.column_stack([np.tile(y, (len(u), 1)), round(y.mean()) + v])
    dx, dy = (m - m.mean(axis=1, keepdims=True) for m in (xs, ys))
    slope = (dx * dy).sum(axis=1) / (dx * dx).sum(axis=1)
    e, h = dy - slope[:, None] * dx, 1 / 6 + dx[:, 5] ** 2 / (dx * dx).sum(axis=1)
    cook = e[:, 5] ** 2 * h / (2 * (e * e).sum(axis=1) / 4 * (1 - h) ** 2)
    values = {
        "leverage": h,
        "Cook’s distance": cook,
        "change in the slope": abs(slope - own[0]),
        "residual": abs(e[:, 5]),
        "slope": abs(slope),
    }
    for task in s.problem.tasks:
        good = np.full(len(u), True)
        needs = rf"a ({'|'.join(values)}) (?:of )?(\w+)(?: than)? ([\d.]*\d)(?: and ([\d.]*\d))?"
        for what, way, bound, most in re.findall(needs, task.ask):
            sign = 1 if way in ("above", "between", "larger") else -1
            good &= sign * (values[what] - float(bound)) > 1e-9
            good &= values[what] < float(most or "inf") - 1e-9
        places = [(f"{a:g}", f"{b:g}") for a, b in zip(xs[:, 5], ys[:, 5], strict=True)]
        s.lines(task.name, [places[s.choose(*np.flatnonzero(good))]])
        s.missed_places[task.name] = places[s.choose(*np.flatnonzero(~good))]


_G = "inv({X}'{X})"
_PROOFS = {
    "{X}{T}{X}{betahat} = {X}{T}{y}": [f"{{X}}'{{X}} {_G} {{X}}'{{y}}"],
    "{yhat} = {H}{y}": ["{X} {betahat}", f"{{X}} {_G} {{X}}'{{y}}"],
    "{e} = (I − {H}){y}": ["{y} - {yhat}", "{y} - {H} {y}"],
    "{H}{T} = {H}": [
        f"({{X}} {_G} {{X}}')'",
        f"{{X}} ({_G})' {{X}}'",
        "{X} inv(({X}'{X})') {X}'",
        f"{{X}} {_G} {{X}}'",
    ],
    "{H}² = {H}": ["{H} {H}", f"{{X}} {_G} {{X}}'{{X}} {_G} {{X}}'", f"{{X}} {_G} {{X}}'"],
    "{H}{X} = {X}": [f"{{X}} {_G} ({{X}}'{{X}})", "{X} I"],
    "(I − {H}){T} = I − {H}": ["I' - {H}'", "I - {H}'"],
    "(I − {H})² = I − {H}": ["(I - {H})(I - {H})", "I - {H} - {H} + {H}^2", "I - 2{H} + {H}"],
    "(I − {H}){X} = 0": ["{X} - {H} {X}", "{X} - {X}"],
    "{H}(I − {H}) = 0": ["{H} - {H}^2", "{H} - {H}"],
    "{X}{T}{e} = 0": [
        "{X}'({y} - {X} {betahat})",
        "{X}'{y} - {X}'{X} {betahat}",
        "{X}'{y} - {X}'{y}",
    ],
    "{H}{e} = 0": ["{H} ({y} - {H} {y})", "{H} {y} - {H} {H} {y}", "{H} {y} - {H} {y}"],
    "{H}{yhat} = {yhat}": ["{H} {X} {betahat}", "{X} {betahat}"],
    "{yhat}{T}{e} = 0": ["({X} {betahat})'{e}", "{betahat}'({X}'{e})", "{betahat}' 0"],
    "‖{y}‖² = ‖{yhat}‖² + ‖{e}‖²": [
        "({yhat} + {e})'({yhat} + {e})",
        "{yhat}'{yhat} + {yhat}'{e} + {e}'{yhat} + {e}'{e}",
        "{yhat}'{yhat} + {e}'{e}",
    ],
    "E({betahat}) = {beta}": [
        f"E({_G} {{X}}'{{y}})",
        f"{_G} {{X}}' E({{y}})",
        f"{_G} {{X}}'{{X}} {{beta}}",
    ],
    "E({e}) = 0": ["E({y} - {H} {y})", "E({y}) - {H} E({y})", "{X} {beta} - {H} {X} {beta}"],
    "Var({betahat}) = σ²({X}{T}{X})⁻¹": [
        f"Var({_G} {{X}}'{{y}})",
        f"{_G} {{X}}' Var({{y}}) ({_G} {{X}}')'",
        f"{_G} {{X}}' (sigma^2 I) {{X}} {_G}",
        f"sigma^2 {_G} {{X}}'{{X}} {_G}",
    ],
    "Var({yhat}) = σ²{H}": [
        "Var({H} {y})",
        "{H} Var({y}) {H}'",
        "sigma^2 {H} {H}'",
        "sigma^2 {H} {H}",
    ],
    "Var({e}) = σ²(I − {H})": [
        "Var((I - {H}) {y})",
        "(I - {H}) Var({y}) (I - {H})'",
        "sigma^2 (I - {H})(I - {H})'",
        "sigma^2 (I - {H})^2",
    ],
    "E({SSE}) = ({n} − {p})σ²": [
        "E({y}'(I - {H}) {y})",
        "tr((I - {H}) Var({y})) + E({y})'(I - {H}) E({y})",
        "sigma^2 tr(I - {H}) + {beta}'{X}'(I - {H}) {X} {beta}",
        "sigma^2 tr(I - {H})",
    ],
    # With two numbers, a and b. The other side of these goals is left out.
    "{H}({a}{yhat} + {b}{e})": ["{a}{H} {yhat} + {b}{H} {e}", "{a}{yhat} + {b}{H} {e}"],
    "(I + {a}{H})(I + {b}{H})": ["I + {b}{H} + {a}{H} + {a}*{b}{H}^2"],
    "({a}I + {b}{H}){X}": ["{a}{X} + {b}{H} {X}", "{a}{X} + {b}{X}"],
    "{X}{T}({a}{y} + {b}{e})": ["{a}{X}'{y} + {b}{X}'{e}"],
    "{H}({a}I + {b}{H})": ["{a}{H} + {b}{H}^2", "{a}{H} + {b}{H}"],
    "({a}I + {b}{H}){e}": ["{a}{e} + {b}{H} {e}"],
    "E({a}{yhat} + {b}{e})": ["{a}E({yhat}) + {b}E({e})", "{a}E({H} {y})", "{a}{H} {X} {beta}"],
    "E({a}{y} + {b}{yhat})": [
        "{a}E({y}) + {b}E({H} {y})",
        "{a}E({y}) + {b}{H} E({y})",
        "{a}{X} {beta} + {b}{H} {X} {beta}",
    ],
    "Cov({a}{yhat}, {b}{y})": ["{a}*{b} Cov({yhat}, {y})", "{a}*{b} {H} Var({y})"],
}


def proofs(s):
    """By chains of the student's own, which are mostly not those of the key."""
    notation = s.problem.notation
    for task in s.problem.tasks:
        goal = task.ask.removeprefix("Prove that ").removesuffix(".")
        a, b, *_ = (*re.findall(r"[0-9]+", goal), 0, 0)
        claim = next(c for c in _PROOFS if goal.startswith(notation.say(c, a=a, b=b)))
        end = goal.split(" = ")[1]
        chain = [(notation.say(line, a=a, b=b),) for line in _PROOFS[claim]]
        s.lines(task.name, [*chain, (end,)], proof_leap=[(end,)])


STUDENTS = {
    "echelon-form": echelon_form,
    "row-reduction": row_reduction,
    "gauss-jordan": gauss_jordan,
    "predicting": predicting,
    "interpreting": interpreting,
    "true-or-false": true_or_false,
    "moving-a-point": moving_a_point,
    "projection-proofs": proofs,
    "moment-proofs": proofs,
}
