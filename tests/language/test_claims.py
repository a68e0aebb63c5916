"""The judge, on claims in many styles."""

from pathlib import Path

import pytest

from hatmatrix.language import Scope, parse, verify
from hatmatrix.notation import PRESETS
from hatmatrix.typeset.latex import Latex
from hatmatrix.typeset.plain import Plain
from hatmatrix.typeset.trees import TreeWriter


def claims():
    notation = None
    for row in Path(__file__).with_name("claims.txt").read_text(encoding="utf-8").splitlines():
        if row.startswith("["):
            notation = row.strip("[]")
        elif row and not row.startswith("#"):
            yield notation, *row.split(maxsplit=1)


def label(judgement):
    return judgement.holds_if or judgement.verdict


@pytest.mark.parametrize(("notation", "verdict", "line"), list(claims()))
def test_the_verdict_is_right_and_the_line_as_understood_reads_back(notation, verdict, line):
    notation = PRESETS[notation]
    judgement, writer = verify(line, notation), TreeWriter(notation)
    assert label(judgement) == verdict, writer.prose(judgement.explanation, Plain())
    scope = Scope.general(notation)
    for dialect in (Plain(), Latex()) if judgement.statement else ():
        echo = writer.prose([judgement.statement], dialect)
        is_same = parse(echo, scope) == parse(line, scope)
        assert is_same or label(verify(echo, notation)) == verdict, echo
