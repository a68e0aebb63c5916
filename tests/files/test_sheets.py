import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import Workbook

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
    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        start = f'<table:table-cell office:value-type="{kind}">'
        return f"{start}<text:p>{value}</text:p></table:table-cell>"

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in LINE)
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    assert columns(tmp_path / "book.ods") == {"x": ["1", "2", "4"], "y": ["2.5", "5", "3"]}


def test_xls():
    path = Path(__file__).parent / "fixtures" / "book.xls"
    assert columns(path) == {"x": ["1", "2", "4"], "y": ["2.5", "5", "0.1"]}
