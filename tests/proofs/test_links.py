"""Verdicts on links, and the command that prints them."""

import json
from pathlib import Path

import pytest

from hatmatrix.cli import main
from hatmatrix.notation import PRESETS
from hatmatrix.proofs import prove


def textbook_proofs():
    notation = None
    for row in Path(__file__).with_name("textbook_proofs.txt").read_text("utf-8").splitlines()[1:]:
        if row.strip("[]") in PRESETS:
            notation = row.strip("[]")
        else:
            yield notation, row


@pytest.fixture
def reply(capsys):
    def reply(chain, *options):
        assert main(["prove", chain, "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    return reply


@pytest.mark.parametrize(("notation", "chain"), list(textbook_proofs()))
def test_a_textbooks_proof_is_accepted(notation, chain):
    proof = prove(chain, PRESETS[notation])
    assert proof.proved, [link.verdict for link in proof.links]
    assert all(1 <= len(link.reasons) <= 2 for link in proof.links)


@pytest.mark.parametrize(
    ("chain", "verdicts"),
    [
        ("HH = H^2 = H", "step leap"),
        ("HH = HHH = H", "leap leap"),
        ("HH = H'H = H", "step leap"),
        ("HH = H - H(I - H) = H", "step leap"),
        ("HH = HH + H - X(X'X)^-1X' = H", "step leap"),
        ("HX = HX(X'X)(X'X)^-1 = X", "step leap"),
        ("X'e = (e'X)' = 0", "step leap"),
        ("tr(H) = n - tr(I - H) = p", "step leap"),
        ("e'e = SSE = y'y - betahat'X'y", "step leap"),
        ("(AB)' = B'A'I = B'A'", "leap step"),
        ("(X'X)' = (X'X)''' = X'X", "step leap"),
        ("H = H", "leap"),
        ("Var(betahat) = sigma^2(X'X)^-1X'X(X'X)^-1 = sigma^2(X'X)^-1", "leap step"),
        ("n = tr(I) = p", "step false"),
        ("HH = I = H", "false false"),
        ("HX = XH = X", "shape shape"),
        ("HH = H ? = H' = H", "unreadable unreadable step"),
        ("tr(H) = p < n", "unreadable"),
        ("H^999999999 = H", "unreadable"),
        ("X'e = 1'e X'1 = 0", "false false"),
    ],
)
def test_what_is_no_proof(reply, chain, verdicts):
    found = reply(chain)
    assert not found["proved"]
    assert [link["verdict"] for link in found["links"]] == verdicts.split()


def test_each_link_is_named_in_the_courses_letters(reply):
    chain = "(I-P)^T(I-P) = (I-P^T)(I-P) = I - 2P + P^2 = I - 2P + P = I - A(A^TA)^-1A^T"
    assert [link["rules"] for link in reply(chain, "--notation", "linear-algebra")["links"]] == [
        ["the transpose of a sum"],
        ["multiplying out", "Pᵀ = P"],
        ["PP = P"],
        ["the definition of P"],
    ]


def test_a_false_link_has_its_counterexample_and_misconception(reply):
    link = reply("(I-H)^2 = I + H^2 = I + H")["links"][0]
    assert link["mistake"] == "cross_terms_dropped" and "For X = [" in link["message"]


def test_a_circular_link_says_which_result_it_leans_on(reply):
    assert "H(I − H) = 0" in reply("HH = H - H(I-H) = H")["links"][1]["message"]


def test_a_leap_hints_at_a_rule_that_leads_on(reply):
    assert reply("tr(H) = p")["links"][0]["hint"] == "Try the definition of H next."


def test_an_intercept_is_assumed_only_where_the_goal_needs_it(capsys):
    assert main(["prove", "1'e = 1'(I-H)y = 0"]) == 0
    assert capsys.readouterr().out.endswith("as it is with an intercept.\n")


@pytest.mark.parametrize("chain", ["", "HH", "H" + " = H" * 41, "H" + "=" * 5000])
def test_what_is_no_chain_or_is_too_long_is_refused(capsys, chain):
    assert main(["prove", chain]) == 2
    assert capsys.readouterr().err.startswith("hatmatrix: A proof ")


def test_a_link_with_too_many_terms_is_a_leap(reply):
    chain = "(A+B+C)^8 = (A+B+C)^7 A + (A+B+C)^7(B+C) = (A+B+C)^7(A+B) + (A+B+C)^7 C"
    assert [link["verdict"] for link in reply(chain)["links"]] == ["leap", "leap"]
