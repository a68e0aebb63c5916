import os
import re
import shutil
import subprocess
import sys

import pytest
from export.running import AWKWARD, HOSTILE, document, pdf_text, run_pdflatex

from hatmatrix.cli import main
from hatmatrix.export.reports.outline import PrintedTable
from hatmatrix.files import load, save
from hatmatrix.lessons import LESSONS


def needs(*programs):
    missing = [name for name in programs if not shutil.which(name)]
    return pytest.mark.skipif(bool(missing), reason=f"{missing} not installed")


@pytest.fixture
def export(tmp_path, qapp):
    def export(source, name, *options):
        save(source, tmp_path / "source.hatmatrix")
        command = ["export", str(tmp_path / "source.hatmatrix"), "-o", str(tmp_path / name)]
        assert main([*command, *options]) == 0
        return tmp_path / name

    return export


@needs("pdftotext")
def test_a_report_has_every_part_and_the_hostile_name_as_typed(export):
    text = pdf_text(export(AWKWARD["hostile"], "report.pdf", "--lesson", "all"))
    parts = ["The data", "The projection of y onto col(X)", "The hat matrix", "Summary"]
    assert all(part in text for part in [*parts, *(lesson.title for lesson in LESSONS.values())])
    assert "This lesson does not apply to this model. These columns are independent" in text
    assert text.startswith(HOSTILE)
    assert text.count(HOSTILE) > 10


@needs("pdftotext")
@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_wide_matrices_and_tables_stay_inside_the_margins(paper, width, export):
    names = [f"a_long_name_for_predictor_{j}" for j in range(7)]
    columns = {n: [(i * j + i**3) % 29 * 10**7 + i for i in range(18)] for j, n in enumerate(names)}
    source = document({**columns, "w" * 150: range(18)}, f"{'w' * 150} ~ .")
    boxes = pdf_text(export(source, "wide.pdf", "--paper", paper), "-bbox")
    assert f'<page width="{width}' in boxes
    assert max(float(box.split('"')[0]) for box in boxes.split('xMax="')[1:]) < width - 60


@needs("pdflatex", "pdftotext")
def test_the_tex_file_compiles_with_every_lesson(export):
    text = run_pdflatex(export(AWKWARD["hostile"], "report.tex", "--lesson", "all"))
    assert text.startswith(HOSTILE)
    # χ² is set as mathematics, which reads back with other spacing.
    letters = re.sub("[^A-Za-z]", "", text)
    titles = [lesson.title for lesson in LESSONS.values()]
    assert [title for title in titles if re.sub("[^A-Za-z]", "", title) not in letters] == []


def test_a_long_table_folds_and_a_wide_one_splits_without_losing_a_cell():
    long = [["Row", "x"], *([str(i), f"x{i}"] for i in range(1, 50))]
    wide = [[f"{i} of column {j}" for j in range(30)] for i in range(3)]
    (folded,), bands = (
        PrintedTable(long).fitted_to_page(),
        list(PrintedTable(wide).fitted_to_page()),
    )
    assert len(folded.rows) < 20 and len(bands) > 3
    for rows, grids in ((long, [folded]), (wide, bands)):
        shown = {cell for grid in grids for row in grid.rows for cell in row}
        assert shown - {""} == {cell for row in rows for cell in row}


def test_a_document_is_exported_whole(export):
    assert load(export(AWKWARD["symbols"], "copy.hatmatrix")).document == AWKWARD["symbols"]


@pytest.mark.parametrize("name", ["work.hatmatrix", "renamed.csv", "link.R"])
def test_a_document_is_replaced_only_by_force(name, tmp_path, capsys):
    path = tmp_path / name
    if name == "link.R":
        path.symlink_to(tmp_path / "work.hatmatrix")
    save(AWKWARD["symbols"], path)
    before, command = path.read_bytes(), ["export", "--example", "first-line", "-o", str(path)]
    assert main(command) == 2
    assert "--force" in capsys.readouterr().err and path.read_bytes() == before
    assert main([*command, "--force"]) == 0
    assert path.read_bytes() != before


def test_any_other_file_that_is_named_is_replaced(export, tmp_path):
    (tmp_path / "fit.R").write_text("old")
    assert "lm(" in export(AWKWARD["symbols"], "fit.R").read_text("utf-8")


@needs("pdftotext")
def test_plots_need_no_display_and_no_fonts(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    bare = {k: v for k, v in os.environ.items() if k != "DISPLAY" and not k.startswith("QT_")}
    bare["FONTCONFIG_FILE"] = str(tmp_path / "fonts.conf")
    command = [sys.executable, "-m", "hatmatrix", "export", "--example", "first-line", "-o"]
    done = subprocess.run([*command, tmp_path / "a.pdf"], env=bare, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert "ŷ = 9/7 + (15/14) x" in pdf_text(tmp_path / "a.pdf")


def test_pictures(export):
    assert export(AWKWARD["baseline"], "plots.PNG").read_bytes().startswith(b"\x89PNG")
    svg = export(AWKWARD["baseline"], "one.svg", "--plot", "projection").read_text("utf-8")
    assert "col(X)" in svg and "Drag" not in svg


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "data.csv"], "is where the data came from"),
        (["-o", "link.csv"], "is where the data came from"),
        (["-o", "out.docx"], ".pdf, .tex, .R, .py, .csv, .png, .svg and .hatmatrix"),
        (["-o", "out.pdf", "--lesson", "nope"], "There is no lesson called “nope”"),
        (["-o", "missing/out.R"], "Its folder does not exist"),
        (["-o", "out.R", "--formula", "y ~ z"], "Row 2, column “z”"),
    ],
)
def test_a_refusal_writes_nothing(options, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_text(data := "x,z,y\n1,1,2\n2,oops,5\n3,4,3\n")
    os.link("data.csv", "link.csv")
    assert main(["export", "data.csv", "--formula", "y ~ x", *options]) == 2
    assert message in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data.csv", "link.csv"]
    assert (tmp_path / "data.csv").read_text() == data
