"""Seeded properties of the reader and of undo."""

from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from hatmatrix import UserError, limits
from hatmatrix.document import History, edits, pasting
from hatmatrix.files import load_example, read_clipboard

THOROUGH = settings(max_examples=200)
PIECES = [
    *'01259,,;;.\t\t  \n\n\n"|-[]()%$#&=xy',
    *("c(", "matrix(", "cbind(", "nrow=", "[1]", "[,1]", "[1,]", "NA", "Total", "1:3", "<-"),
    *(r"\begin{bmatrix}", r"\end{bmatrix}", "\\\\", "1,234", "\u00a0", "\r", "...", "e9"),
]
NUMBERS = st.decimals(-9999, 9999, places=2).map(str) | st.integers(-999, 999).map(str)


@THOROUGH
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text())
@example(" \nx\n1 1\n2 2\n    y\n1 2\n2 5\n")
def test_any_text_gives_a_rectangle_or_a_message(text):
    try:
        pasted = read_clipboard(text)
    except UserError as error:
        assert str(error).endswith(".")
    else:
        assert len(set(map(len, pasted.columns))) <= 1
        assert pasted.names is None or len(pasted.names) == len(pasted.columns)


@THOROUGH
@given(
    st.lists(st.tuples(NUMBERS, NUMBERS, NUMBERS), min_size=1, max_size=3),
    st.sampled_from([",", ", ", ";", "\t", " ", "   ", " | "]),
    st.sampled_from(".,"),
    st.sampled_from(["", "Results for 2024\n\n"]),
)
@example([("0.00", "-0.01", "-0.01")], " ", ",", "")
def test_numbers_survive_any_dialect(rows, delimiter, mark, title):
    mark = "." if "," in delimiter else mark
    lines = [delimiter.join(row).replace(".", mark) for row in [("a", "b", "c"), *rows]]
    pasted = read_clipboard(title + "\n".join(lines))
    assert pasted.names == ("a", "b", "c")
    assert list(zip(*pasted.columns, strict=True)) == rows


def edited(document, kind, a, b):
    table = document.table
    row, column = a % max(table.row_count, 1), b % len(table.names)
    rows = [row] if table.row_count else []
    return [
        lambda: edits.set_cell(document, row, column, str(a)),
        lambda: pasting.paste(document, row, column, [[str(a), ""], ["x", str(b)]]),
        lambda: edits.insert_rows(document, row, b + 1),
        lambda: edits.delete_rows(document, rows),
        lambda: edits.switch_rows(document, rows, on=b % 2 == 0),
        lambda: edits.insert_predictor(document, column),
        lambda: edits.delete_columns(document, [column]),
        lambda: edits.rename_column(document, column, f"name {a}"),
        lambda: edits.switch_intercept(document, on=b % 2 == 0),
        lambda: edits.switch_predictor(document, table.names[column], on=a % 2 == 0),
    ][kind]()


@given(st.lists(st.tuples(*[st.integers(0, 9)] * 3), max_size=25))
def test_any_edits_undo_to_the_start_and_redo_to_the_end(steps):
    history = History(load_example("two-groups"))
    for step in steps:
        with suppress(UserError):
            history.commit(edited(history.current, *step))
    end = history.current
    while history.can_undo:
        history.undo()
    assert history.current == load_example("two-groups")
    while history.can_redo:
        history.redo()
    assert history.current == end


def test_undo_reaches_its_stated_depth():
    history = History(load_example("mean"))
    for k in range(limits.UNDO_STEPS):
        history.commit(edits.set_cell(history.current, 0, 0, f"{k}.5"))
    for _ in range(limits.UNDO_STEPS):
        history.undo()
    assert history.current == load_example("mean")
