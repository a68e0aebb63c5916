"""Which columns of a file are numbers, and which are labels."""

import pytest

import hatmatrix


@pytest.fixture
def fit_with(tmp_path):
    def fit(cells, formula=None):
        rows = zip(cells, "1243", "3149", strict=True)
        path = tmp_path / "data.csv"
        path.write_text("g,x,y\n" + "".join(",".join(row) + "\n" for row in rows), "utf-8")
        return hatmatrix.fit(path, formula)

    return fit


@pytest.mark.parametrize(
    ("baseline", "other", "term"),
    [
        ("ctl", "exp", "gexp"),
        ("cos", "sin", "gsin"),
        ("2018/19", "2019/20", "g2019/20"),
        ("01/24", "02/24", "g02/24"),
        ("(555) 123-4567", "(555) 123-4568", "g(555) 123-4568"),
        ("18 - 25", "26 - 35", "g26-35"),
        ("<18", "18-25", "g18-25"),
    ],
)
def test_labels_that_look_like_arithmetic(fit_with, baseline, other, term):
    cells = [other, baseline, other, baseline]
    assert fit_with(cells).formula == "y ~ x"
    assert fit_with(cells, "y ~ g").terms == ["(Intercept)", term]


def test_subtractions_among_numbers_stay_numbers(fit_with):
    assert fit_with(["1 - 3", "2 - 5", "4", "5"], "g ~ 1").beta == [1]


def test_long_codes_stay_apart(fit_with):
    assert fit_with([str(10**15 + k) for k in (1, 2, 1, 3)], "y ~ factor(g)").rank == 3


def test_log_zero_does_not_matter_in_a_row_that_is_left_out(fit_with):
    assert fit_with(["", "1", "5", "2"], "y ~ g + log(x - 1)").rows_used == [2, 3, 4]
