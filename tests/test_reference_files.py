"""Files as they are found in courses and bug reports, against R's results for them."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from hatmatrix.cli import main

REFERENCE = Path(__file__).parents[2] / "shared" / "reference"
if not REFERENCE.is_dir():
    pytest.skip("the reference results are not beside the project", allow_module_level=True)

CASES = json.loads((REFERENCE / "files.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_file_gives_the_right_fit_or_names_its_doubt(case, capsys):
    formula = ["--formula", case["formula"]] if case["formula"] else []
    status = main(["fit", str(REFERENCE / "files" / case["file"]), "--json", *formula])
    out, err = capsys.readouterr()
    if status == 2 and case.get("may_ask"):
        assert any(cause in err for cause in ("Choose with --", "shortened", "has a formula")), err
        return
    assert status == 0, err
    result = json.loads(out)
    beta = [value and float(Fraction(value)) for value in result["beta"]]
    if "beta" in case:
        assert beta == [value and pytest.approx(value, rel=1e-8) for value in case["beta"]]
    if "not_beta" in case:
        assert beta != pytest.approx(case["not_beta"], rel=1e-6)
    if "rows" in case:
        assert len(result["rows_used"]) == case["rows"]


@pytest.mark.parametrize("name", ["far.ods", "stray.xlsx"])
def test_a_far_off_cell_is_named(name, capsys):
    assert main(["fit", str(REFERENCE / "oversized" / name)]) == 2
    assert "far from the table" in capsys.readouterr().err
