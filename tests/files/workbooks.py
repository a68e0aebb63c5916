"""Workbooks written out by hand, as no library would write them."""

import io
import zipfile

from openpyxl import Workbook

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def xlsx(path, rows, strings=(), after=""):
    """`rows` is the XML of the one sheet's rows."""
    empty = io.BytesIO()
    Workbook().save(empty)
    texts = "".join(f"<si><t>{text}</t></si>" for text in strings)
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        parts = {name: old.read(name) for name in old.namelist()}
        parts["xl/sharedStrings.xml"] = f"<sst {MAIN}>{texts}</sst>"
        sheet = f"<worksheet {MAIN}><sheetData>{rows}</sheetData>{after}</worksheet>"
        for name, content in (parts | {"xl/worksheets/sheet1.xml": sheet}).items():
            new.writestr(name, content)
    return path


def ods_cell(value, attributes=""):
    if value is None:
        return f"<table:table-cell {attributes}/>"
    kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
    start = f'<table:table-cell {attributes} office:value-type="{kind}">'
    return f"{start}<text:p>{value}</text:p></table:table-cell>"


def ods_row(*cells, attributes=""):
    """A cell is a value, or XML."""
    written = (c if str(c).startswith("<") else ods_cell(c) for c in cells)
    return f"<table:table-row {attributes}>{''.join(written)}</table:table-row>"


def ods(path, *sheets):
    """Each sheet is the XML of its columns and rows."""
    tables = (f'<table:table table:name="S{k}">{xml}</table:table>' for k, xml in enumerate(sheets))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", "".join(tables))
    return path
