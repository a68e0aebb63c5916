from datetime import date, datetime, time, timedelta
from pathlib import Path

import pytest
import xlwt
from files.workbooks import ods, ods_cell, ods_row, xlsx
from openpyxl import Workbook

import hatmatrix
from hatmatrix import UserError
from hatmatrix.files import Ambiguous, Options, load

LINE = [["x", "y"], [1, 2.5], [2, 5], [4, 3]]


@pytest.fixture
def book(tmp_path):
    def book(**sheets):
        workbook = Workbook()
        workbook.remove(workbook.active)
        for name, rows in sheets.items():
            sheet = workbook.create_sheet(name)
            for row in rows:
                sheet.append(row)
        workbook.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return book


def columns(path, **options):
    table = load(path, options=Options(**options)).document.table
    return {name: table.column(j) for j, name in enumerate(table.names)}


def test_a_sheet_as_people_lay_it_out(book):
    rows = [["Lab 3"], [], *LINE, [], ["Total", 10.5]]
    path = book(Notes=[["Read me first"]], Empty=[], Data=[[None, *row] for row in rows])
    assert columns(path) == {"x": ["1", "2", "4"], "y": ["2.5", "5", "3"]}


def test_choosing_the_sheet(book):
    path = book(Spring=LINE, Autumn=[["y"], [7], [8]])
    with pytest.raises(Ambiguous, match="--sheet Spring or --sheet Autumn"):
        load(path)
    assert columns(path, sheet="autumn") == columns(path, sheet="2") == {"y": ["7", "8"]}
    with pytest.raises(UserError, match="only “Spring” and “Autumn”"):
        columns(path, sheet="Winter")


def test_numbers_are_certain_and_text_is_interpreted(book):
    rows = [["a", "b", "y"], [1.234, "1.350", 0.1 + 0.2], ["2,5", "1.200,5", "#DIV/0!"]]
    rows.append([3, "7", datetime(2024, 5, 17)])
    assert columns(book(Data=rows)) == {
        "a": ["1.234", "2.5", "3"],
        "b": ["1350", "1200.5", "7"],
        "y": ["0.3", "#DIV/0!", "2024-05-17"],
    }


@pytest.mark.parametrize(("cell", "limit"), [("XFD1048576", "rows"), ("XFD150000", "columns")])
def test_a_far_off_cell_is_refused_before_the_sheet_is_filled_in(tmp_path, cell, limit):
    workbook = Workbook()
    workbook.active["A1"] = workbook.active[cell] = 1
    workbook.save(tmp_path / "far.xlsx")
    with pytest.raises(UserError, match=f"at most .* {limit}"):
        load(tmp_path / "far.xlsx")


def test_ods(tmp_path):
    path = ods(tmp_path / "book.ods", "".join(ods_row(*row) for row in LINE))
    assert columns(path) == {"x": ["1", "2", "4"], "y": ["2.5", "5", "3"]}


def test_xls():
    path = Path(__file__).parent / "fixtures" / "book.xls"
    assert columns(path) == {"x": ["1", "2", "4"], "y": ["2.5", "5", "0.1"]}


DOSES = [["dose", "z", "y"], [1, 9, 2], [None, 3, 4], [2, 1, 5], [None, 8, 9], [4, 2, 7]]


def doses_xlsx(path):
    workbook = Workbook()
    for row in DOSES:
        workbook.active.append(row)
    workbook.active.merge_cells("A2:A3")
    workbook.active.merge_cells("A4:A5")
    workbook.active.column_dimensions["B"].hidden = True
    workbook.active.row_dimensions[6].hidden = True
    workbook.save(path)


def doses_xls(path):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("A")
    for i, row in enumerate(DOSES):
        for j, value in enumerate(row):
            if value is not None:
                sheet.write_merge(i, i + (j == 0 and i in (1, 3)), j, j, value)
    sheet.col(1).hidden = sheet.row(5).hidden = True
    workbook.save(path)


def doses_ods(path):
    shown, hidden = "<table:table-column/>", '<table:table-column table:visibility="collapse"/>'
    rows = [ods_row(*DOSES[0])]
    for upper, lower in (DOSES[1:3], DOSES[3:5]):
        rows.append(ods_row(ods_cell(upper[0], 'table:number-rows-spanned="2"'), *upper[1:]))
        rows.append(ods_row("<table:covered-table-cell/>", *lower[1:]))
    rows.append(ods_row(*DOSES[5], attributes='table:visibility="filter"'))
    ods(path, shown + hidden + shown + "".join(rows))


@pytest.mark.parametrize("write", [doses_xlsx, doses_xls, doses_ods])
def test_merged_and_hidden_cells(tmp_path, write):
    write(path := tmp_path / "book")
    with pytest.raises(Ambiguous, match=r"1 row hidden.*--hidden-rows skip"):
        load(path)
    assert columns(path, hidden_rows="use")["dose"] == list("11224")
    fit = hatmatrix.fit(load(path, options=Options(hidden_rows="skip")))
    assert (fit.formula, fit.rows_used, fit.beta) == ("y ~ dose", [1, 2, 3, 4], [-1, 4])


def test_merging_across_fills_data_but_makes_no_header_of_a_title(tmp_path):
    workbook = Workbook()
    for row in [["Trial"], [1, 2, 3], [2, 5], [4, 1, 8], ["Made by hand"]]:
        workbook.active.append(row)
    for cells in ("A1:C1", "B3:C3", "A5:C5"):
        workbook.active.merge_cells(cells)
    workbook.save(tmp_path / "book.xlsx")
    assert columns(tmp_path / "book.xlsx") == {
        "x1": list("124"),
        "x2": list("251"),
        "y": list("358"),
    }


def test_a_range_is_in_the_sheet_s_own_cells(book):
    path = book(Data=[[]] * 150 + [[None, None, *row] for row in LINE])
    assert columns(path)["x"] == ["1", "2", "4"]
    assert columns(path, range="D151:D153") == {"y": ["2.5", "5"]}


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        ([*LINE, [5, "=A5*2"]], "B5"),
        ([*LINE, ["=A4+1", "=A5*2"], [7, 7]], "A5"),
        ([["x", "y"], [1, "=A2"], [2, "=A3"]], "B2"),
        ([["x", "y", "z"], [1, 2, "=A2"], [2, 5, "=A3"]], "C2"),
    ],
)
def test_a_formula_with_no_stored_value_is_refused(book, rows, cell):
    with pytest.raises(UserError, match=f"{cell} has a formula"):
        load(book(Data=rows))


def test_formulas_outside_the_data_need_no_value(book):
    rows = [LINE[0], [*LINE[1], None, "=SLOPE(B:B,A:A)"], *LINE[2:], ["Total", "=SUM(B2:B4)"]]
    assert columns(book(Data=rows))["y"] == ["2.5", "5", "3"]


def test_a_stored_zero_that_awaits_calculation_is_no_value(tmp_path):
    def sheet(result):
        cells = (
            '<row r="{0}"><c r="A{0}"><v>{0}</v></c><c r="B{0}"><f>A{0}*2</f><v>{1}</v></c></row>'
        )
        return xlsx(tmp_path / "book.xlsx", cells.format(1, 0) + cells.format(2, result))

    assert columns(sheet(4))["y"] == ["0", "4"]
    with pytest.raises(UserError, match="B1 has a formula"):
        load(sheet(0))


def test_dates_times_and_truths(book):
    rows = [
        ["day", "at", "lap", "ok", "y"],
        [date(1970, 1, 3), time(8, 30), timedelta(hours=30), True, 1],
        [datetime(1970, 1, 4, 12), time(9), timedelta(hours=1.5), False, 2],
    ]
    path = book(Data=rows)
    means = [hatmatrix.fit(path, f"{name} ~ 1").beta[0] for name in rows[0][:4]]
    assert means == [2.75, 8.75, 15.75, 0.5]


FEW = "".join(ods_row(*row) for row in LINE)
LONG = "".join(map(str, range(8000)))
OVERSIZED = {
    "a far cell": lambda p: xlsx(
        p, '<row><c r="A1"><v>1</v></c></row><row><c s="0" r="QQ150000"><v>1</v></c></row>'
    ),
    "a cell past any sheet": lambda p: xlsx(
        p, '<row><c r="A1"><v>1</v></c><c r="B4000000000"><v>1</v></c></row>'
    ),
    "cells with no place": lambda p: xlsx(
        p, f'<row>{"<c><v>1</v></c>" * 400}</row><row r="150000"><c><v>1</v></c></row>'
    ),
    "one long string": lambda p: xlsx(
        p, "".join(f'<row><c r="A{i}" t="s"><v>0</v></c></row>' for i in range(1, 9000)), [LONG]
    ),
    "a zip bomb": lambda p: xlsx(p, " " * 12_000_000),
    "repeated rows": lambda p: ods(
        p, ods_row(1, 2, attributes='table:number-rows-repeated="999999999"')
    ),
    "repeated columns": lambda p: ods(
        p, ods_row(ods_cell(1, 'table:number-columns-repeated="999999999"'))
    ),
    "repeated both ways": lambda p: ods(
        p,
        ods_row(
            ods_cell(1, 'table:number-columns-repeated="400"'),
            attributes='table:number-rows-repeated="150000"',
        ),
    ),
    "a repeated long string": lambda p: ods(
        p, ods_row(LONG, attributes='table:number-rows-repeated="150000"')
    ),
    "endless spaces": lambda p: ods(p, ods_row('a<text:s text:c="9999999999"/>')),
    "on a second sheet": lambda p: ods(
        p,
        FEW,
        FEW
        + ods_row(None, attributes='table:number-rows-repeated="150000"')
        + ods_row(*[None] * 300, 1),
    ),
}


@pytest.mark.parametrize("kind", OVERSIZED)
def test_a_small_file_that_stands_for_too_much_is_refused(tmp_path, kind):
    with pytest.raises(UserError, match="at most"):
        load(OVERSIZED[kind](tmp_path / "book"))


def test_empty_cells_to_the_edge_of_the_sheet_cost_nothing(tmp_path):
    rest = ods_cell(None, 'table:number-columns-repeated="16000"')
    rows = [ods_row(*row, rest) for row in LINE]
    rows.append(ods_row(rest, attributes='table:number-rows-repeated="1048000"'))
    assert columns(ods(tmp_path / "book.ods", "".join(rows)))["x"] == ["1", "2", "4"]
    cells = "".join(
        f'<row r="{i}"><c r="A{i}"><v>{i}</v></c><c r="XFD{i}" s="0"/></row>' for i in (1, 2)
    )
    merged = '<mergeCells><mergeCell ref="B1:XFD1048576"/></mergeCells>'
    assert columns(xlsx(tmp_path / "book.xlsx", cells, after=merged)) == {"y": ["1", "2"]}


def test_a_stray_cell_within_the_limits_is_left_out(tmp_path):
    gap = ods_row(None, attributes='table:number-rows-repeated="3000"')
    rows = "".join(ods_row(*row) for row in LINE[1:]) + gap + ods_row(*[None] * 9, 1)
    assert columns(ods(tmp_path / "book.ods", rows)) == {
        "x": ["1", "2", "4"],
        "y": ["2.5", "5", "3"],
    }
