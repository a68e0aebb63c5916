"""A page of lines: definitions, two verdicts, faults, limits, and reuse between edits."""

import json
import subprocess
import sys
from functools import cache

import pytest

from hatmatrix import limits
from hatmatrix.cli import main
from hatmatrix.document import edits
from hatmatrix.exact.frame import Frame
from hatmatrix.exact.slab import Slab
from hatmatrix.files import load
from hatmatrix.language import LineKind, Scope, calculate
from hatmatrix.notation import PRESETS
from hatmatrix.regression import derive
from hatmatrix.typeset.plain import Plain
from hatmatrix.typeset.trees import TreeWriter

DATA = {"x": [1, 2, 4, 5], "body mass": [3, 1, 0, 2], "kind": list("abab"), "y": [2, 1, 6, 4]}


@cache
def on_data(formula="y ~ x", notation="statistics"):
    return Scope.of(derive(load(DATA, formula).document), PRESETS[notation])


def said(result):
    return TreeWriter(result.scope.notation).prose(result.explanation, Plain())


def last(text, scope=None):
    return calculate(text.split("\n"), scope or Scope.free())[-1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("u = [1; -2; 1]\nu'u", "6"),
        ("u1 = [1; 2]\nu_2 = [3; 4]\nu₁·u2", "11"),
        ("X = [1 0; 1 1; 1 2]\nH = X inv(X'X) X'\ne = [6; 0; 0] - H [6; 0; 0]\ne'e", "6"),
        ("A <- [1 2; 3 4]\nAB = A*A\ntr(AB)", "29"),
        ("betahat = [1; 2]\n\\hat\\beta'β̂", "5"),
        ("rank = rank([1 2; 2 4])\nrank + rank(I(2))", "3"),
        ("total = 2  # so far\n\n# a note\n3total", "6"),
        ("A = [1 2; 3 4]\nb = [5; 6]\nAb = [A b]\nAb[2,3]", "6"),
        ("A = [1 2; 3 4]\nA1 = A[,1]\nAtA = A'A\nA1'AtA A1", "274"),
        ("A = [1 2; 3 4]\nT = [0 1; 1 0]\ndet(AT)", "2"),
        ("I = [1 0; 0 1]\ntr(I)", "2"),
        ("area2 = 3\n2area2", "6"),
        ("N = null([1 1 1])\ndet(N'N + I)", "8"),
    ],
)
def test_a_name_is_defined_and_used_below(text, value):
    assert last(text).value.strings() == [[value]]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("`body mass`'x", "15"),
        ("beta = [1; 1]\nSSE(beta)", "9"),
        ("sigma = 2\ntr(Var(e))", "8"),
        ("M = I - H\ntr(M)", "2"),
        ("r = y - yhat\nr'r - SSE", "0"),
        ("f = e'e\ngrad(f)[1]", "8*beta_0 + 24*beta_1 - 26"),
        ("g = 2 betahat\nVar(g)[2,2]", "2*sigma**2/5"),
    ],
)
def test_definitions_beside_the_data(text, value):
    assert last(text, on_data()).value.strings() == [[value]]


@pytest.mark.parametrize(
    ("text", "formula", "holds", "general", "holds_if"),
    [
        ("H = X inv(X'X) X'", "y ~ x", True, "true", None),
        ("HH = H", "y ~ x + I(2*x)", True, "true", None),
        ("tr(H) = p", "y ~ x + I(2*x)", False, "true", None),
        ("βᵀc = cᵀβ", "y ~ x", True, "true", None),
        ("MSE = SSE/(n - p)", "y ~ x", True, "true", None),
        ("tr(H) = 2", "y ~ x", True, "false", None),
        ("H1 = 1", "y ~ x", True, "false", "ones"),
        ("sum(e) = 0", "y ~ 0 + x", False, "false", "ones"),
        ("X'e = 0", "log(y) ~ sqrt(x)", True, "true", None),
        ("Q'Q = I", "y ~ log(x)", True, "true", None),
        ("M = I - H\nMX = 0", "y ~ x", True, "true", None),
        ("u = [1; 0; 0; 0]\nHu = u", "y ~ x", False, "false", None),
        ("A = [2 0; 0 2]\nB = [1 2; 3 4]\nAB = BA", "y ~ x", True, "false", None),
        ("`body mass`'e = 0", "y ~ x", False, None, None),
        ("H^-1 = H", "y ~ x", False, "false", None),
        ("e'e\n= y'y - yhat'yhat", "y ~ x", True, "true", None),
    ],
)
def test_a_claim_has_two_verdicts(text, formula, holds, general, holds_if):
    result = last(text, on_data(formula))
    assert (result.kind, result.holds) == (LineKind.CLAIM, holds)
    found = (result.general.verdict, result.general.holds_if) if result.general else (None, None)
    assert found == (general, holds_if)


def test_while_y_is_empty_a_claim_about_it_has_only_its_general_verdict():
    document = load(DATA, "y ~ x").document
    for row in range(4):
        document = edits.set_cell(document, row, 3, "")
    about_x, about_y = calculate(["HX = X", "Hy = y"], Scope.of(derive(document)))
    assert (about_x.holds, about_y.holds, about_y.general.verdict) == (True, None, "false")


def test_a_column_hides_only_its_own_name():
    columns = {"beta": [1, 2, 4], "t": [0, 1, 1], "y": [2, 1, 6]}
    scope = Scope.of(derive(load(columns, "y ~ beta").document))
    lines = ["beta'beta = 21", "t(X) X betahat = [1 beta]'y", "t't = 2"]
    assert [result.holds for result in calculate(lines, scope)] == [True] * 3


def test_the_courses_own_letters_name_the_data():
    scope = on_data(notation="linear-algebra")
    assert last("A'A xhat = A'b", scope).holds
    assert last("m - n", scope).value.strings() == [["2"]]


@pytest.mark.parametrize(
    ("text", "words", "place"),
    [
        ("u = u + 1", "in terms of itself", "u"),
        ("u = [1 2\nv = 2u", "line 1 has a fault", "u"),
        ("I + inv([1 2; 2 4])", "no inverse", "inv([1 2; 2 4])"),
        ("1 + invv(X'X)", "Did you mean inv?", "i"),
        ("X'(y - yhat", "never closed", "("),
        ("X y", "X is 4 × 2, but y is 4 × 1", "y"),
        ("H[5,1]", "no row 5", "H[5,1]"),
        ("mean(kind)", "holds categories", "kind"),
        ("[1 2, 3 4]", "Two numbers stand side by side", "2"),
        ("qt(0.975)", "as in qt(0.975, 4)", "q"),
        ("B'B", "Define it first", "B"),
        ("solve([1 0; 1 1; 1 2], [6; 0; 0])", "lstsq", "solve([1 0; 1 1; 1 2], [6; 0; 0])"),
    ],
)
def test_a_fault_is_explained_at_its_place_and_stops_no_other_line(text, words, place):
    *_, fault, after = calculate([*text.split("\n"), "tr(H)"], on_data())
    assert fault.kind is LineKind.FAULT
    assert words in said(fault)
    assert fault.text[slice(*fault.span)] == place
    assert after.value.strings() == [["2"]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[1 2; 3 4]^999999999", "at most 1,000"),
        ("I(100000)", "100,000 × 100,000"),
        ("9^9^9^9", "at most 1,000"),
        ("a = 9^1000\nb = a^20\nb b", "20,000 digits"),
        ("sum(1/i, i, 1, 10^9)", "too much work"),
        ("inv(I(450) + ones(450, 450))", "too much work"),
        ("(a + b + c + d + f)^50", "too long to read"),
        ("(" * 50 + "1" + ")" * 50, "nested"),
        ("1+" * limits.LINE_CHARACTERS, "characters"),
        ("1\n" * limits.CALCULATOR_LINES + "1", "lines"),
    ],
    ids=lambda text: text[:20],
)
def test_past_a_limit_the_line_is_refused(text, words):
    result = last(text)
    assert result.kind is LineKind.FAULT
    assert words in said(result)


def test_no_line_about_the_fit_visits_every_row(monkeypatch):
    rows = range(3000)
    columns = {"x": [k % 97 for k in rows], "y": [k % 7 for k in rows]}
    scope, rows_at = Scope.of(derive(load(columns, "y ~ x").document)), Frame.rows_at

    def few(frame, positions):
        assert len(positions) < 10
        return rows_at(frame, positions)

    monkeypatch.setattr(Frame, "rows_at", few)
    monkeypatch.delattr(Slab, "combine")
    monkeypatch.delattr(Slab, "quadratic")
    claims = [
        *("M = I - H", "MM = M", "rank(M) = n - 2", "H[2,3] = H[3,2]", "det(I + H) = 4"),
        *("inv(I + H) = I - H/2", "Q'Q = I", "pinv(X) y = betahat", "sum(h_ii) = 2"),
        *("sum((x_i - xbar)^2) = (n - 1) sd(x)^2", "SST = y'(I - J/n)y", "Var(e) = σ²M"),
        *("E(SSE)", "E(betahat)", "grad(e'e)", "svdvals([X y])"),
    ]
    results = calculate([*claims, "H"], scope)
    assert [r.text for r in results if r.kind is LineKind.FAULT or r.holds is False] == ["H"]
    assert "3,000 × 3,000" in said(results[-1])


def test_an_edit_reuses_just_the_lines_that_it_does_not_touch():
    lines = ["A = [1 2; 3 4]", "inv(A)", "k = sum(y)", "k A"]
    before = derive(load(DATA, "y ~ x").document)
    first = calculate(lines, Scope.of(before))
    after = derive(edits.set_cell(before.document, 0, 3, "3"), before)
    second = calculate(lines, Scope.of(after), first)
    assert [a.value is b.value for a, b in zip(first, second, strict=True)] == [1, 1, 0, 0]
    assert second[3].value.strings()[0] == ["14", "28"]
    third = calculate(["A = [2 0; 0 2]", *lines[1:]], Scope.of(after), second)
    assert [a.value is b.value for a, b in zip(second, third, strict=True)] == [0, 0, 1, 0]


def test_the_command_prints_json_for_every_line(capsys):
    lines = ["-X'y", "norm(e)^2 = SSE", "qt(0.975, 2)", "X y"]
    status = main(
        ["calc", "--example", "first-line", "--json", *(a for e in lines for a in ("-e", e))]
    )
    printed = capsys.readouterr()
    replies = [(r["value"], r["exact"], r["holds"]) for r in json.loads(printed.out)]
    assert replies[:2] == [([["-18"], ["-69"]], True, None), (None, None, True)]
    assert float(replies[2][0][0][0]) == pytest.approx(4.302652729749462) and not replies[2][1]
    assert (status, replies[3]) == (2, (None, None, None))
    assert printed.err.startswith("hatmatrix: line 4: X is 4 × 2, but y is 4 × 1.")


def test_the_command_prints_values_with_decimals_beside_them(capsys):
    assert main(["calc", "-e", "u = [1; -2; 1]", "-e", "norm(u)", "-e", "u'u = 5"]) == 0
    assert capsys.readouterr().out.splitlines()[:3] == [
        "u = [1; −2; 1]",
        "‖u‖ = √6 ≈ 2.4495",
        "uᵀu = 5",
    ]


def test_fractions_and_roots_need_neither_sympy_nor_the_readers_of_files():
    code = (
        "import sys; from hatmatrix.cli import main;"
        "main(['calc', '-e', 'svdvals([3 0; 4 5])', '-e', 'pinv([1 2; 2 4])']);"
        "main(['verify', 'Var(e) = σ²(I - H)']);"
        "print({'sympy', 'hatmatrix.files'} & {*sys.modules})"
    )
    printed = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=True
    )
    assert printed.stdout.splitlines()[-1] == "set()"
