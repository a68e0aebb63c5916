import json

import pytest

from hatmatrix.cli import main


@pytest.fixture
def fit(tmp_path, capsys):
    def fit(text, *options):
        (tmp_path / "data.csv").write_text(text, "utf-8")
        status = main(["fit", str(tmp_path / "data.csv"), "--json", *options])
        out, err = capsys.readouterr()
        return (json.loads(out)["beta"] if status == 0 else status), err

    return fit


def test_the_option_that_a_refusal_names_settles_it(fit):
    status, message = fit("y\n1,250\n2,750\n")
    assert status == 2 and "--decimal comma" in message
    assert fit("y\n1,250\n2,750\n", "--decimal", "comma") == (["2"], "")
    assert fit("y\n1,250\n2,750\n", "--decimal", "point") == (["2000"], "")


def test_notices_go_to_standard_error(fit):
    assert fit("y\n1\n3\nTotal\n")[1] == "Left out as totals: “Total”.\n"


def test_symbols(fit):
    assert fit("y\n1\na\n2*b\n", "--symbol", "a=3", "--symbol", "b = 1/2")[0] == ["5/3"]
    assert "as in a=3" in fit("y\n1\n", "--symbol", "a")[1]
    assert "--symbol a: “b” is not a number" in fit("y\n1\n", "--symbol", "a=b")[1]
