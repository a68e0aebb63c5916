"""Students of row reduction, choices, counterexamples, a point to place, and proofs."""

import re
from fractions import Fraction
from itertools import product

import numpy as np
import sympy
from numpy.linalg import lstsq, matrix_rank, norm
from practice.simulated.paper import numbers_in
from practice.simulated.with_matrices import right_side


def eliminate(s, name, matrix, width, to_echelon=False):
    """In fractions, with a pivot chosen at random, and doing the arithmetic of most moves."""
    rows = [[Fraction(round(v)) for v in row] for row in matrix]
    lines, forgetful = [], []

    def move(text, changed):
        kept = [[*row[:width], *rows[i][width:]] for i, row in sorted(changed.items())]
        if not forgetful and len(changed) == 1 and kept != [*changed.values()]:
            forgetful.extend([*lines, (text, *map(str, kept[0]))])
        for i, row in changed.items():
            rows[i] = row
        cells = (str(v) for _, row in sorted(changed.items()) for v in row)
        lines.append((text, *s.choose(cells, cells, ())))

    for k in range(width):
        pick = s.choose(*(i for i in range(k, len(rows)) if rows[i][k]))
        if pick != k:
            move(f"swap {k + 1} {pick + 1}", {k: rows[pick], pick: rows[k]})
        if (pivot := rows[k][k]) != 1:
            move(f"({1 / pivot})R{k + 1}", {k: [v / pivot for v in rows[k]]})
        for i in range(k + 1 if to_echelon else 0, len(rows)):
            if i != k and (times := rows[i][k]):
                text = f"R{i + 1} {'-' if times > 0 else '+'} ({abs(times)})R{k + 1}"
                move(text, {i: [a - times * b for a, b in zip(rows[i], rows[k], strict=True)]})
    s.lines(name, lines, **({"row_right_side_left": forgetful} if forgetful else {}))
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


def predicting(s):
    edit, asked = s.problem.tasks[0].ask.split(" What happens to ")
    row = int((numbers_in(asked) or numbers_in(edit) or [1])[0]) - 1
    points = np.column_stack([s.X[:, 1], s.y])
    moved = points.copy()
    axis = int(not re.search(r"\b[xXt]\b", edit))
    where = int(numbers_in(edit)[0]) - 1 if edit.startswith("In row") else slice(None)
    if "doubled" in edit:
        moved[:, axis] *= 2
    elif "further" in edit:
        moved[where, 0] += numbers_in(edit)[-1] * np.sign(points[where, 0] - points[:, 0].mean())
    else:
        moved[where, axis] += numbers_in(edit)[-1] * (1 if " up " in edit else -1)

    def measure(x, y):
        slope, level = np.polyfit(x, y, 1)
        e = y - level - slope * x
        if "leverage" in asked or "diagonal" in asked:
            return leverage(x, row)
        if "residual" in asked or "entry" in asked:
            return e[row]
        return slope if "slope" in asked else e @ e if re.search("SS|‖", asked) else level

    before, after = measure(*points.T), measure(*moved.T)
    trend = "stays" if np.isclose(before, after) else "rises" if after > before else "falls"
    s.tick("trend", trend)
    s.write("afterwards", after)


def leverage(x, row):
    return 1 / len(x) + (x[row] - x.mean()) ** 2 / (len(x) * x.var())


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
        found = [u + y * (phrase == "same projection") for u in tries if breaks(u)]
        s.lines(task.name, [(f"{v:.0f}",) for v in s.choose(*found)] if found else [("true",)])


def whole_null_space(matrix):
    exact = sympy.Matrix([[Fraction(v).limit_denominator(10**4) for v in row] for row in matrix])
    return [np.array(v.T * sympy.ilcm(1, *(c.q for c in v)), float)[0] for v in exact.nullspace()]


def moving_a_point(s):
    """Tries places at random, in halves, until one is clearly within every condition."""
    x, y = s.X[:-1, 1], s.y[:-1]
    before = np.polyfit(x, y, 1)

    def readings(at, height):
        xs, ys = np.append(x, at), np.append(y, height)
        slope = np.cov(xs, ys, bias=True)[0, 1] / xs.var()
        e, h = ys - ys.mean() - slope * (xs - xs.mean()), leverage(xs, -1)
        return {
            "leverage": h,
            "Cook’s distance": e[-1] ** 2 * h / (2 * e @ e / 4 * (1 - h) ** 2),
            "change in the slope": abs(slope - before[0]),
            "residual": abs(e[-1]),
            "slope": abs(slope),
        }

    for task in s.problem.tasks:
        wanted = [
            re.search(r"# an? (.*) (above|below|of more than|of less than|\w+er than) (.*)", text)
            for text in task.conditions
        ]
        while True:
            at = x.mean() + s.random.randint(-32, 32) / 2
            height = np.polyval(before, at) + s.random.randint(-70, 70) / 2
            now = readings(at, height := round(height, 1))
            gaps = (
                (now[what] - float(bound)) * (1 if re.search("above|more|larger", way) else -1)
                for what, way, bound in (found.groups() for found in wanted)
            )
            place, least = (f"{at:g}", f"{height:g}"), min(gaps)
            if least > 1e-6:
                break
            if least < -1e-6:
                s.missed_places[task.name] = place
        s.lines(task.name, [place])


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
    "Cov({betahat}, {e}) = 0": [
        f"Cov({_G} {{X}}'{{y}}, (I - {{H}}) {{y}})",
        f"{_G} {{X}}' Var({{y}}) (I - {{H}})'",
        f"sigma^2 {_G} {{X}}'(I - {{H}})'",
        f"sigma^2 {_G} ((I - {{H}}) {{X}})'",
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
