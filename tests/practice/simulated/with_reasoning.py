"""Students of row reduction, proofs and understanding. They read only what is printed."""

import re
from fractions import Fraction
from functools import cache
from itertools import product
from math import exp, gcd

import numpy as np
from practice.simulated.paper import numbers_in
from practice.simulated.with_matrices import inverse, right_side, solve, square_gram

from hatmatrix.document.document import Answer

SPELLINGS = (
    "{a}R{i} + ({b})R{k}",
    "R{i} → {a}R{i} + ({b})R{k}",
    "({b})r_{k} + {a}r_{i} -> r_{i}",
    "replace row {i} by {a} times row {i} plus {b} times row {k}",
)


def say(s, name, *rows):
    rows = [row if isinstance(row, tuple) else (str(row),) for row in rows]
    width = max(map(len, rows))
    s.answers[name] = Answer(tuple(row + ("",) * (width - len(row)) for row in rows))


def slip_at(s, name, *possible):
    """The slip that is planted at this task, if any."""
    s.slips += [(name, slip) for slip in possible]
    task, slip = s._planted or (None, None)
    return slip if task == name else None


def reduce(s, name, left, right, fully=True):
    """Without fractions, and from the lowest row that will do, which the tutor never chooses."""
    rows = [[Fraction(round(v)) for v in row] for row in np.column_stack([left, right])]
    width, lines, by_hand = left.shape[1], [], s.choose(True, True, False)
    wrong = {}

    def write(move):
        cells = [s.habits.text(float(v)) for row in rows for v in row]
        lines.append((move, *cells) if by_hand else (move,))
        return cells

    for j in range(width):
        if not rows[j][j]:
            k = max(k for k, row in enumerate(rows) if row[j])
            rows[j], rows[k] = rows[k], rows[j]
            write(s.choose(f"swap {j + 1} {k + 1}", f"R{j + 1} ↔ R{k + 1}"))
        for i in reversed(range(0 if fully else j, len(rows))):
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
    for j in range(width if fully else 0):
        if (pivot := rows[j][j]) != 1:
            rows[j] = [v / pivot for v in rows[j]]
            write(s.choose(f"R{j + 1}/({pivot})", f"divide row {j + 1} by {pivot}"))
    if slip := slip_at(s, name, *wrong):
        place, line = wrong[slip]
        lines[place] = line
    say(s, name, *lines)
    return np.array(rows, dtype=float)


def pick(s, name, right, **slips):
    """Each of these is a piece of a choice's text."""
    (task,) = (task for task in s.problem.tasks if task.name == name)
    wanted = slips.get(slip_at(s, name, *slips), right)
    (number,) = (k for k, c in enumerate(task.choices, 1) if re.search(wanted, c.text))
    say(s, name, number)


def echelon_form(s):
    has_none = reduce(s, "system_reduction", s.X, s.y, fully=False)[-1, -1] != 0
    right, wrong = ("None", "Exactly one") if has_none else ("Exactly one", "None")
    pick(s, "count", right, inconsistency_missed=wrong)
    s.write("nearest", np.linalg.lstsq(s.X, s.y, rcond=None)[0])


def row_reduction(s):
    G, right = square_gram(s), right_side(s)
    reduce(s, "normal_reduction", G, right)
    solve(s, G, right)


def gauss_jordan(s):
    G = square_gram(s)
    reduce(s, "inverse_reduction", G, np.eye(3))
    inverse(s, G)


PROOFS = {
    "X'Xβ̂ = X'y": "X'ŷ = X'Hy = (HX)'y",
    "ŷ = Hy": "Xβ̂ = X(X'X)^-1X'y",
    "e = (I - H)y": "y - Xβ̂ = y - X(X'X)^-1X'y = (I - X(X'X)^-1X')y",
    "H' = H": "(QQ')' = QQ'",
    "H² = H": "HX(X'X)^-1X' = X(X'X)^-1X'",
    "HX = X": "QQ'QR = QR",
    "(I - H)' = I - H": "(I - QQ')' = I - QQ'",
    "(I - H)² = I - H": "(I - H) - H(I - H)",
    "(I - H)X = 0": "X - X(X'X)^-1X'X",
    "H(I - H) = 0": "X(X'X)^-1X'(I - H)",
    "X'e = 0": "X'(I - H)y = (X' - X'H)y",
    "He = 0": "X(X'X)^-1X'e",
    "Hŷ = ŷ": "HXβ̂ = Xβ̂",
    "ŷ'e = 0": "(Hy)'(I - H)y = y'H(I - H)y",
    "‖y‖² = ‖ŷ‖² + ‖e‖²": "(ŷ + e)'(ŷ + e) = ŷ'ŷ + 2ŷ'e + e'e",
    "E(β̂) = β": "E(β + (X'X)^-1X'ε) = β + (X'X)^-1X'E(ε)",
    "E(e) = 0": "E(y) - X E(β̂)",
    "Var(β̂) = σ²(X'X)⁻¹": "Var((X'X)^-1X'y) = (X'X)^-1X'Var(y)X(X'X)^-1",
    "Var(ŷ) = σ²H": "X Var(β̂) X' = σ²X(X'X)^-1X'",
    "Var(e) = σ²(I - H)": "Var((I - H)y) = (I - H)Var(y)(I - H)' = σ²(I - H)(I - H)",
    "E(SSE) = (n - p)σ²": "E(tr(ee')) = tr(E(ee')) = tr(Var(e)) = σ²tr(I - H)",
    "H({0}ŷ + {1}e) = {2}ŷ": "{0}Hŷ + {1}He = {0}ŷ + {1}He",
    "(I + {0}H)(I + {1}H) = I + {2}H": "I + {1}H + {0}H + {0}*{1}H^2",
    "({0}I + {1}H)X = {2}X": "{0}X + {1}HX = {0}X + {1}X",
    "X'({0}y + {1}e) = {2}X'y": "{0}X'y + {1}X'e",
    "H({0}I + {1}H) = {2}H": "{0}H + {1}H^2",
    "({0}I + {1}H)e = {2}e": "{0}e + {1}He",
    "E({0}ŷ + {1}e) = {2}Xβ": "{0}E(ŷ) + {1}E(e) = {0}Xβ + {1}E(e)",
    "E({0}y + {1}ŷ) = {2}Xβ": "{0}E(y) + {1}E(ŷ) = {0}E(y) + {1}Xβ",
    "Cov({0}ŷ, {1}y) = {2}σ²H": "{0}*{1}Cov(Hy, y) = {0}*{1}H Var(y)",
}
OWN_LETTERS = {
    "statistics": {},
    "kutner": {"β̂": "b", "ŷ": "Ŷ", "y": "Y"},
    "linear-algebra": {"β̂": "x̂", "ŷ": "p", "y": "b", "X": "A", "H": "P"},
}


def proofs(s):
    def lettered(text):
        for usual, own in OWN_LETTERS[s.problem.notation.letters].items():
            text = text.replace(usual, own)
        return text

    for task in s.problem.tasks:
        goal = task.ask.removeprefix("Prove that ")[:-1].translate(str.maketrans("ᵀ′−", "''-"))
        given = [*re.findall("[0-9]+", goal), 0, 0, 0]
        known = {lettered(k.format(*given)): lettered(v.format(*given)) for k, v in PROOFS.items()}
        left, right = goal.split(" = ")
        between = [] if slip_at(s, task.name, "proof_leap") else known[goal].split(" = ")
        backwards = [" = ".join([right, *between[::-1], left])]
        say(s, task.name, *s.choose([*between, right], backwards))


def true_or_false(s):
    """Tries every small whole vector, and calls a statement true if none is against it."""
    X, y = s.X, s.y
    H = X @ np.linalg.pinv(X)

    def zero(v):
        return np.abs(np.atleast_2d(v)).max(axis=0) < 1e-9

    def along(u, v):
        return zero(u - np.outer(v, v @ u) / (v @ v))

    def length(u):
        return np.linalg.norm(u, axis=0)

    against = {
        r"If .[ᵀ′]u = 0, then u = 0": lambda u: zero(X.T @ u) & ~zero(u),
        "shortens": lambda u: zero(length(u) - length(H @ u)) & ~zero(u),
        "same projection": lambda u: zero(H @ (u - y[:, None])) & ~zero(u - y[:, None]),
        "first column": lambda u: zero(y @ u) & zero(X[:, 0] @ u) & ~zero(H @ u),
        "add to 0": lambda u: zero(X.T @ u) & ~zero(u.sum(axis=0)),
        "multiple of e": lambda u: zero(X.T @ u) & ~along(u, y - H @ y),
        "u = u, then u is a multiple": lambda u: zero(H @ u - u) & ~along(u, H @ y),
        r"If [XA]u = 0": lambda u: zero(X @ u) & ~zero(u),
        r"If .[ᵀ′].u = 0": lambda u: zero(X.T @ X @ u) & ~zero(X @ u),
        "every column": lambda u: zero(H @ u) & ~zero(X.T @ u),
        "u = u and": lambda u: zero(H @ u - u) & zero(X.T @ u) & ~zero(u),
        "never lengthens": lambda u: length(H @ u) > length(u) + 1e-9,
        "combination": lambda u: zero(H @ u - u) & ~zero((y - H @ y) @ u),
    }
    for task in s.problem.tasks:
        (fails,) = (test for words, test in against.items() if re.search(words, task.ask))
        size = s.p if re.search(r"If (.[ᵀ′])?[XA]u = 0", task.ask) else s.n
        tried = small_vectors(size)
        if "same projection" in task.ask:
            tried = tried + y[:, None]
        if "first column" in task.ask:
            # The cofactors of any third row are at right angles to the other two.
            trios = (np.array([y, X[:, 0], row]) for row in np.eye(4))
            minors = [
                [(-1) ** j * np.linalg.det(np.delete(t, j, 1)) for j in range(4)] for t in trios
            ]
            tried = np.round(minors).T
        found = list(tried.T[fails(tried)])
        say(s, task.name, *(map(round, s.choose(*found)) if found else ["True"]))


@cache
def small_vectors(size):
    return np.array(list(product(range(-6, 7), repeat=size)), dtype=float).T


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
    pick(s, "trend", "same" if abs(gap) < 1e-9 else "rises" if gap > 0 else "falls")
    for task in rest:
        what, change = task.ask.split(" Find ")[1].split(" if ")
        s.write(task.name, measured(what, *edited(s, change)))


def moving(s):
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
        k = s.choose(*np.flatnonzero(good))
        say(s, task.name, (str(xs[k, 5]), str(ys[k, 5])))


def interpreting(s):
    story, beta = s.problem.statement, np.linalg.lstsq(s.X, s.y, rcond=None)[0]
    given = numbers_in(s.problem.tasks[1].ask)
    if "natural logarithm" in story:
        pick(s, "meaning", r"about \d%", log_scale_misread="dollars", change_for_level="After")
        s.write("change", exp(given[0] * beta[1]), log_scale_misread=given[0] * beta[1])
    elif "base 2" in story:
        pick(s, "meaning", "doubles.*minutes", log_scale_misread="extra mg")
        s.write("change", np.log2(given[0]) * beta[1], log_scale_misread=given[0] * beta[1])
    elif "van" in story:
        pick(s, "meaning", "same load", others_not_fixed="Whatever", change_for_level="no load")
        change = given[0] * beta[1] - given[1] * beta[2]
        s.write("change", change, change_for_level=change + beta[0])
    elif "wheat" in story:
        pick(s, "meaning", "variety A", wrong_baseline="together")
        means = [s.y[s.X[:, j] == 1].mean() for j in (1, 2)]
        s.write("change", means[1] - means[0], wrong_baseline=beta[2])
    else:
        predictor, response = re.findall(r"is the ([a-z ]+) \(", story)
        pick(
            s,
            "meaning",
            rf"extra.*predicted {response} is \d+ ",
            slope_turned_round=f"predicted {predictor} is",
        )
        s.write("change", given[0] * beta[1], change_for_level=beta[0] + given[0] * beta[1])


def guesses(problem, random):
    """For the forms in which numbers alone would not even be read."""

    def move():
        i, k = random.sample([1, 2], 2)
        return (f"R{i} + {random.randint(1, 5)}R{k}", *(str(random.randint(-9, 9)) for _ in "abc"))

    def line():
        letters = problem.notation.say("{X} {X}' {H} {y} {e} (I-{H})").split()
        return (" ".join(random.choices(letters, k=3)),)

    makers = {"row-reduction": move, "echelon-form": move, "proof": line}
    return {
        task.name: Answer(tuple(makers[task.form]() for _ in range(3)))
        for task in problem.tasks
        if task.form in makers
    }


STUDENTS = {
    "echelon-form": echelon_form,
    "row-reduction": row_reduction,
    "gauss-jordan": gauss_jordan,
    "projection-proofs": proofs,
    "moment-proofs": proofs,
    "true-or-false": true_or_false,
    "predicting": predicting,
    "moving-a-point": moving,
    "interpreting": interpreting,
}
