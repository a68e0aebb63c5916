"""Answers as students write them, with whether each earns its mark."""

import json
from pathlib import Path

import pytest

from hatmatrix.cli import main

CASES = Path(__file__).parents[2] / "shared" / "reference" / "marking.json"
if not CASES.is_file():
    pytest.skip("the reference results are not beside the project", allow_module_level=True)


@pytest.mark.parametrize("case", json.loads(CASES.read_text("utf-8")))
def test_an_answer_earns_what_it_deserves(case, tmp_path, capsys):
    source = ["--example", case.get("example")]
    if "columns" in case:
        rows = [case["columns"], *zip(*case["columns"].values(), strict=True)]
        (tmp_path / "data.csv").write_text("\n".join(map(",".join, rows)), "utf-8")
        source = [str(tmp_path / "data.csv")]
    (tmp_path / "answers.json").write_text(json.dumps(case["answers"]), "utf-8")
    assert main(["check", *source, "--answers", str(tmp_path / "answers.json"), "--json"]) == 0
    marks = json.loads(capsys.readouterr().out)
    assert {key: marks[key]["verdict"] != "wrong" for key in case["earns"]} == case["earns"]
