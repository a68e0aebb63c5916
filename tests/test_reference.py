"""Published and certified results, through Python and through the command."""

import json
import math
from decimal import Context, Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import hatmatrix
from hatmatrix.cli import main
from hatmatrix.document.edits import switch_rows
from hatmatrix.export.result import KEYS
from hatmatrix.files import load, read_clipboard
from hatmatrix.regression import derive
from hatmatrix.syntax import Value, read_numbers

REFERENCE = Path(__file__).parents[2] / "shared" / "reference"
if not REFERENCE.is_dir():
    pytest.skip("the reference results are not beside the project", allow_module_level=True)


def read(name):
    return json.loads((REFERENCE / name).read_text("utf-8"))


def each(name):
    return pytest.mark.parametrize("case", read(name), ids=lambda case: case["id"])


@pytest.fixture(params=["python", "command"])
def fit(request, capsys):
    """The JSON of a fit. A refusal is its message."""

    def fit(path, formula):
        if request.param == "command":
            status = main(["fit", str(path), "--formula", formula, "--json"])
            out, err = capsys.readouterr()
            return err if status == 2 else json.loads(out)
        try:
            return hatmatrix.fit(path, formula).to_json()
        except hatmatrix.UserError as error:
            return str(error)

    return fit


def units_off(case):
    """In the last printed digit. One source has four entries of H that are a whole unit off."""
    return Fraction(3, 2) if case["id"] == "hoaglin-welsch-hat" else Fraction(1, 2)


def as_printed(value, printed, units):
    """Whether the value rounds to what a source prints. A fraction must be equal."""
    if isinstance(printed, list):
        return all(as_printed(*pair, units) for pair in zip(value, printed, strict=True))
    places = len(printed.partition(".")[2])
    slack = units / 10**places if places else 0
    return abs(Fraction(str(value)) - Fraction(printed)) <= slack


@each("worked_examples.json")
def test_worked_example(case, fit, tmp_path):
    rows = [case["columns"], *zip(*case["columns"].values(), strict=True)]
    (tmp_path / "data.csv").write_text("\n".join(map(",".join, rows)))
    result = fit(tmp_path / "data.csv", case["formula"])
    assert result == hatmatrix.fit(case["columns"], case["formula"]).to_json()
    assert result["terms"] == case["terms"]
    for key, value in case["exact"].items():
        assert None in result[key] if value is None else result[key] == value, key
    for key in case["published"].keys() & result.keys():
        assert as_printed(result[key], case["published"][key], units_off(case)), key


@each("worked_examples.json")
def test_worked_example_matrices(case):
    fit = derive(load(case["columns"], case["formula"]).document).strict_fit()
    found = {
        "xtx": fit.xtx.tolist(),
        "xty": fit.xty.T.tolist()[0],
        "xtx_inv": fit.inverse.tolist(),
        "hat": fit.hat.tolist(),
    }
    for key in case["published"].keys() - set(KEYS):
        assert as_printed(found[key], case["published"][key], units_off(case)), key


@each("hard_cases.json")
def test_hard_case(case, fit, tmp_path):
    expect, path = case["expect"], tmp_path / "data.csv"
    path.write_bytes(case["csv"].encode())
    result = fit(path, case["formula"])
    if invalid := expect.get("invalid_cells"):
        assert all(f"Row {cell['row']}, column “{cell['column']}”" in result for cell in invalid)
        document = load(path, case["formula"]).document
        mended = switch_rows(document, [cell["row"] - 1 for cell in invalid], on=False)
        result = hatmatrix.fit(mended).to_json()
    for key in expect.keys() - {"description", "parsed", "approx", "invalid_cells"}:
        assert result[key] == expect[key], key
    for key, values in expect["approx"].items():
        doubles = [value and pytest.approx(float(value), rel=1e-11, abs=0) for value in values]
        assert result[key] == doubles, key


@each("hard_cases.json")
def test_hard_case_is_read_the_same_from_a_file_and_the_clipboard(case, tmp_path):
    (tmp_path / "data.csv").write_bytes(case["csv"].encode())
    table, pasted = load(tmp_path / "data.csv").document.table, read_clipboard(case["csv"])
    assert pasted.names == table.names
    assert pasted.columns == [table.column(j) for j in range(len(table.names))]
    for name, values in case["expect"].get("parsed", {}).items():
        numbers = read_numbers(table.column(table.names.index(name)))
        found = [numbers[i] for i in range(table.row_count)]
        assert [str(v.number) if isinstance(v, Value) else None for v in found] == values


@pytest.mark.parametrize("name", read("nist/certified.json"))
def test_nist_to_every_certified_digit(name, fit):
    certified = read("nist/certified.json")[name]
    result = fit(REFERENCE / "nist" / f"{name}.csv", certified["formula"])
    wide, narrow = Context(prec=60), Context(prec=15)

    def decimal(value):
        return wide.divide(*Fraction(value).as_integer_ratio())

    found = list(map(decimal, [*result["beta"], result["r_squared"]]))
    found.append(wide.sqrt(decimal(result["sigma_squared"])))
    wanted = [*certified["beta"], certified["r_squared"], certified["residual_sd"]]
    assert list(map(narrow.plus, found)) == list(map(Decimal, wanted))
    # A double can lie just across a rounding boundary from the exact value, as in Norris.
    for error, digits in zip(result["std_errors"], certified["std_errors"], strict=True):
        beside = (math.nextafter(error, 0), math.nextafter(error, 2 * error))
        assert Decimal(digits) in [narrow.plus(Decimal(double)) for double in beside]
