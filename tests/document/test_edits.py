import pytest
from fitting import document_of

from hatmatrix import limits
from hatmatrix.document import History, edits, letters, pasting
from hatmatrix.errors import UserError
from hatmatrix.syntax import Name

DOCUMENT = document_of("y ~ A*b + I(a^2)", a="1 2 3", b="4 5 7", c="1 0 1", y="7 8 10")


@pytest.mark.parametrize(
    ("change", "arguments", "formula"),
    [
        (edits.rename_column, (0, "study time"), "y ~ `study time` * b + I(`study time`^2)"),
        (edits.rename_column, (3, "a`b"), r"`a\`b` ~ a * b + I(a^2)"),
        (edits.delete_columns, ([0],), "y ~ b"),
        (edits.delete_columns, ([2],), "y ~ A*b + I(a^2)"),
        (edits.delete_columns, ([2, 3],), "b ~ a + I(a^2)"),
        (edits.switch_predictor, ("b", False), "y ~ a + I(a^2)"),
        (edits.switch_intercept, (False,), "y ~ 0 + a + b + I(a^2) + a:b"),
        (edits.set_response, (Name("b"),), "b ~ a + I(a^2) + y"),
        (edits.set_response, (Name("c"),), "c ~ a + b + I(a^2) + a:b"),
    ],
)
def test_the_formula_follows_the_table(change, arguments, formula):
    assert change(DOCUMENT, *arguments).formula == formula


def test_a_new_column_carries_on_the_numbering():
    document = edits.insert_predictor(document_of("b ~ 0 + .", a1="4", a2="0", b="2"), 2)
    assert document.formula == "b ~ 0 + a1 + a2 + a3"


def test_a_new_column_does_not_slip_into_a_dot():
    document = edits.insert_column(document_of("y ~ .", x="1 2", y="3 4"), 1)
    assert (document.table.names, document.formula) == (("x", "x2", "y"), "y ~ x")


@pytest.mark.parametrize(
    ("change", "arguments", "message"),
    [
        (edits.rename_column, (0, "b"), "already a column"),
        (edits.rename_column, (0, "  "), "needs a name"),
        (edits.delete_columns, ([0, 1, 2, 3],), "at least one column"),
        (edits.insert_rows, (0, limits.ROWS), "at most 200,000 rows"),
    ],
)
def test_refused_edits(change, arguments, message):
    with pytest.raises(UserError, match=message):
        change(DOCUMENT, *arguments)


def test_a_switched_off_row_moves_with_its_cells():
    document = edits.insert_rows(edits.switch_rows(DOCUMENT, [2], on=False), 0, 2)
    assert edits.delete_rows(document, [3]).table.switched_off == [3]


def test_a_bare_matrix_pasted_into_a_blank_example_ends_in_y():
    pasted = pasting.paste(edits.blank(2, 1, False), 0, 0, [["4", "0"], ["0", "2"], ["2", "0"]])
    assert (pasted.formula, pasted.table.column(2)) == ("y ~ 0 + x1 + x2", ["2", "0"])


def test_pasted_rows_go_under_their_own_names():
    pasted = pasting.paste(document_of(x="1", y="2"), 1, 0, [["20"], ["10"]], ["y", "x"])
    assert (pasted.table.column(0), pasted.table.column(1)) == (["1", "10"], ["2", "20"])


def test_a_column_named_pi_does_not_take_the_place_of_the_constant():
    document = edits.rename_column(document_of("y ~ sin(pi*x)", x="1", z="2", y="3"), 1, "pi")
    assert edits.switch_intercept(document, False).formula == "y ~ 0 + sin(π * x)"


def test_numbered_letters_become_symbols_together():
    document = document_of("y ~ x", x="1 2 2a+1", y="y1 y2 y3")
    assert list(letters.offered(document, 1, "y")) == ["y1", "y2", "y3"]
    assert letters.offered(document, 2, "x") == {}


def test_undo_reaches_back_a_thousand_edits():
    history = History(DOCUMENT)
    for k in range(limits.UNDO_STEPS + 1):
        history.commit(edits.set_cell(history.current, 0, 0, f"{k}.5"))
    while history.can_undo:
        history.undo()
    assert history.current.table.cell(0, 0) == "0.5"
