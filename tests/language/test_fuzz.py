"""Whatever is typed gets a result that can be typeset, and never a traceback."""

import os
import random
from functools import cache

import pytest
from language.test_claims import claims

from hatmatrix.files import load
from hatmatrix.language import Scope, calculate, verify
from hatmatrix.language import operators as op
from hatmatrix.notation import PRESETS
from hatmatrix.regression import derive
from hatmatrix.typeset import Engine, Look, Typst
from hatmatrix.typeset.latex import Latex
from hatmatrix.typeset.trees import TreeWriter

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "3"))
ATOMS = [
    *"X y H I J e 0 1 2 1/2 0.5 n p beta betahat A B u v a k λ σ Q R SSE x w i".split(),  # noqa: SIM905
    *("null(X)", "e(betahat)"),
    *("X'", "e_i", "h_ij", "x_i", "b_1", "[1 2; 3 4]", "[1; 2]", "[1 2; 2 4]", "[t 1]", "sqrt(2)"),
]
FORMS = [
    *("{} {}", "{}{}", "({} + {})", "({} - {})'", "({})^-1", "({})^2", "({})^({})", "{}/({})"),
    *("[{} {}]", "[{}; {}]", "({})[1]", "({})[1,]", "({})[-1, 2]", "({})_i", "({})_(i)", "{}·{}"),
    *("||{}||", "|{}|", "({})^+", "{} .* {}", "∑ {}", "\\frac{{{}}}{{{}}}", "{}\\{}", "-{}"),
]
MARKS = [
    *"()[]{}|'^_,;:=<>+-*/\\.`\"$#&~∂∇∑√⊥∈ᵢ²ᵀ\u0302\x00٣ ",
    "\\hat",
    "\\frac",
    "^-",
    "||",
    "11'",
]
FOUND = [
    "qr.Q(qr(betahat)) %*% t(qr.Q(qr(X))) k= H",
    "rbind(SSE .* B, qchisq(b_1, n, J)) ≈ 2",
    "X' ≤ null(X)",
    "0e1=I",
    "((n)[-1, 2])_i",
    "[∑ h_ij; ([t 1])[-1, 2]]",
    "(cond(null(X)))^+ = nA2",
]
"""Lines that once ended in a traceback."""


@cache
def scopes():
    columns = {"x": [1, 2, 4, 5], "w": [3, 1, 0, 2], "y": [2, 1, 6, 4]}
    formulas = ("y ~ x", "log(y) ~ x + I(2*x)")
    return [Scope.free(), *(Scope.of(derive(load(columns, f).document)) for f in formulas)]


def grown(chance, depth):
    if not depth or chance.random() < 0.2:
        return chance.choice(ATOMS)
    parts = [grown(chance, depth - 1) for _ in range(3)]
    if chance.random() < 0.4:
        function = chance.choice(op.FUNCTIONS)
        count = chance.randint(1, min(3, len(function.parameters)))
        return f"{chance.choice(function.spellings)}({', '.join(parts[:count])})"
    return chance.choice(FORMS).format(*parts)


def garbled(chance, text):
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(text) + 1)
        new = chance.choice(["", chance.choice(MARKS), chance.choice(ATOMS)])
        text = text[:place] + new + text[place + chance.randint(0, 2) :]
    return text


def lines_of(seed):
    chance, known = random.Random(seed), [line for _, _, line in claims()]
    for _ in range(10):
        left, right = grown(chance, 2), grown(chance, 2)
        yield from (left, f"{left} {chance.choice('===≤≠⊥∈≈∼')} {right}", f"z = {right}")
        yield garbled(chance, chance.choice(known))


def markup_of(line, seed):
    notation = [*PRESETS.values()][seed % 3]
    judgement = verify(line, notation)
    shown = [(notation, (judgement.statement or "", *judgement.explanation))]
    for result in calculate([line, "z'z"], scopes()[seed % 3]):
        assert result.value is None or result.value.strings() is not None
        assert not result.span or result.span.start <= len(result.text)
        shown.append((result.scope.notation, (result.worked or "", *result.explanation)))
    assert all(TreeWriter(each).prose(message, Latex()) is not None for each, message in shown)
    return "".join(TreeWriter(each).prose(message, Typst()) for each, message in shown)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_any_line_gets_a_result_that_can_be_typeset(seed):
    markup = [markup_of(line, seed) for line in lines_of(seed)]
    assert Engine().png("".join(markup), Look(), pixel_ratio=0.05)


@pytest.mark.parametrize("line", FOUND)
def test_what_the_fuzz_found(line):
    assert Engine().png(
        "".join(markup_of(line, seed) for seed in range(3)), Look(), pixel_ratio=0.05
    )
