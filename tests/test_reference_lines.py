"""Lines of algebra whose verdicts were labelled apart from the judge."""

import json
from pathlib import Path

import pytest

from hatmatrix.cli import main

LINES = Path(__file__).parents[2] / "shared" / "reference" / "lines.json"
if not LINES.is_file():
    pytest.skip("the reference results are not beside the project", allow_module_level=True)


@pytest.mark.parametrize("case", json.loads(LINES.read_text("utf-8")), ids=lambda c: c["line"])
def test_the_verdict(case, capsys):
    assert main(["verify", case["line"], "--notation", case["notation"], "--json"]) == 0
    reply = json.loads(capsys.readouterr().out)
    assert (reply["verdict"], reply["holds_if"]) == (case["verdict"], case.get("holds_if"))
