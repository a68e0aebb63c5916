import pytest

from hatmatrix.files import Ambiguous, Options, read_clipboard


@pytest.mark.parametrize(
    "cell", ["7", "-2.5", "29 + 2/16", "New York", "Group 1", "Smith, Ann", "sqrt(2)", "x", "1 - 2"]
)
@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
def test_one_cell_stays_one_cell(cell, end):
    pasted = read_clipboard(cell + end)
    assert (pasted.names, pasted.columns) == (None, [[cell]])


@pytest.mark.parametrize(
    "rows",
    [
        [["1", "2", "3"]],
        [["a", "1", "2", "3"]],
        [["1"], [""], ["3"]],
        [[""], ["2"], [""]],
        [["", "2"], ["", ""], ["3", ""]],
        [["1", ""], ["2", ""]],
        [["New York"], ["San Jose"]],
        [["New York", "a b"], ["Rome", "c"]],
        [["Group 1"], ["Group 2"]],
        [["29 + 2/16"], ["30 + 1/16"]],
        [["a", "1"], ["b", "2"]],
        [["1", "oops"], ["2", "3"], ["4", "5"]],
        [["1", "2"], ["2", "5"], ["3", "3"], ["6", "8"], ["12", "18"]],
        [["NA", "NA"], ["1", "2"]],
    ],
)
def test_a_range_keeps_its_shape(rows):
    pasted = read_clipboard("".join("\t".join(row) + "\r\n" for row in rows))
    assert pasted.names is None
    assert pasted.columns == [list(column) for column in zip(*rows, strict=True)]


def test_a_header_names_the_columns_and_blanks_keep_their_places():
    pasted = read_clipboard("x\tz\ty\r\n1\t5\t3\r\n\t\t\r\n2\t\t4,5\r\nTotal\t5\t7,5\r\n")
    assert pasted.names == ("x", "z", "y")
    assert pasted.columns == [["1", "", "2"], ["5", "", ""], ["3", "", "4.5"]]
    assert "Total" in pasted.notices[0]


@pytest.mark.parametrize("text", ["1 2 3", "1, 2, 3", "c(1, 2, 3)", "[1 2 3]", "[1] 1 2 3"])
def test_a_vector_goes_down_a_column(text):
    assert read_clipboard(text).columns == [["1", "2", "3"]]


def test_commas_in_one_column_are_asked_about():
    assert read_clipboard("1,5").columns == [["1.5"]]
    with pytest.raises(Ambiguous) as asked:
        read_clipboard("1,5\n2,25")
    readings = [
        read_clipboard("1,5\n2,25", Options(**{asked.value.option: choice.value})).columns
        for choice in asked.value.choices
    ]
    assert readings == [[["1", "2"], ["5", "25"]], [["1.5", "2.25"]]]
