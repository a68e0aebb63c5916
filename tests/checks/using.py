"""What every installed copy must do, however it was installed.

It covers what packaging can lose: modules that load on demand, readers' libraries, and the child
processes that set PDFs and read SAS files and large workbooks.
"""

import json
import shutil
import zipfile
from pathlib import Path

from installing import ROOT, expect, window_appears

FIXTURES = ROOT / "tests" / "files" / "fixtures"
FITS = {
    # These are what the first version gave.
    "version-1.hatmatrix": ([], ["7/2", "1", "-2"]),
    "book.xls": (["--formula", "y ~ 1"], ["38/15"]),
    "doses.sas7bdat": (["--formula", "y ~ 1"], ["41/6"]),
    "large.xlsx": (["--formula", "y ~ x"], ["1", "2"]),
    "latin.csv": (["--formula", "y ~ x"], ["9/7", "15/14"]),
}
EXPORTS = {".pdf": b"%PDF", ".png": b"PNG", ".svg": b"<svg", ".tex": b"document", ".R": b"lm("}
NOTICES = ("FLINT", "GMP", "MPFR", "flintlib.org", "gnu/gmp", "gnu/mpfr", "ReadStat")


def lay_out_files(folder):
    """A folder that anyone may write in, with a file of each kind."""
    shutil.copytree(FIXTURES, folder)
    folder.chmod(0o777)
    shutil.copy(Path(__file__).with_name("every_import.py"), folder)
    (folder / "latin.csv").write_text("x;y;élève\n1;2;é\n2;5;è\n3;3;à\n6;8;ç\n", "cp1252")
    _write_large_workbook(folder / "large.xlsx")
    return folder


def use_commands(hatmatrix, python, folder):
    """Both functions run a program in `folder`, with the arguments given, and return its output."""
    expect("modules" in python("every_import.py"), "every module and library can be imported")
    for name, (options, beta) in FITS.items():
        printed = hatmatrix("fit", name, *options, "--json")
        found = json.JSONDecoder().raw_decode(printed, printed.index("{"))[0]["beta"]
        expect(found == beta, f"it fits {name}: {found}")
    for suffix, mark in EXPORTS.items():
        hatmatrix("export", "version-1.hatmatrix", "-o", f"report{suffix}")
        expect(mark in (folder / f"report{suffix}").read_bytes(), f"it exports report{suffix}")
    hatmatrix("practice", "--kind", "line", "--seed", "1", "--count", "2", "-o", "sheets")
    sheets = [path.read_bytes()[:4] for path in (folder / "sheets").glob("*.pdf")]
    expect(set(sheets) == {b"%PDF"}, "it makes worksheets")


def use_window(opening, variables):
    """`opening(name)` is a context in which the window is open on that file of the folder."""
    for name in ("version-1.hatmatrix", "large.xlsx"):
        with opening(name):
            expect(window_appears(Path(name).stem, variables), f"the window opens {name}")


def read_notices(path):
    text = path.read_text("utf-8")
    missing = [name for name in NOTICES if name not in text]
    expect(not missing, f"the notices lack {missing or 'nothing'}")


def _write_large_workbook(path):
    """y = 1 + 2x, in enough rows that the window leaves them to a child process."""
    spaces = "http://schemas.openxmlformats.org"
    main = f'xmlns="{spaces}/spreadsheetml/2006/main"'
    links = f"{spaces}/officeDocument/2006/relationships"

    def link(kind, target):
        one = f'<Relationship Id="rId1" Type="{links}/{kind}" Target="{target}"/>'
        return f'<Relationships xmlns="{spaces}/package/2006/relationships">{one}</Relationships>'

    head = "".join(f'<c t="inlineStr"><is><t>{name}</t></is></c>' for name in "xy")
    body = "".join(f"<row><c><v>{x}</v></c><c><v>{1 + 2 * x}</v></c></row>" for x in range(50_000))
    rows = f"<sheetData><row>{head}</row>{body}</sheetData>"
    sheets = '<sheets><sheet name="A" sheetId="1" r:id="rId1"/></sheets>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", link("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/workbook.xml", f'<workbook {main} xmlns:r="{links}">{sheets}</workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml"))
        book.writestr("xl/worksheets/sheet1.xml", f"<worksheet {main}>{rows}</worksheet>")
