"""What a start leaves unloaded. Each module costs about half a millisecond, at every start."""

import os
import re
import subprocess
import sys
from dataclasses import FrozenInstanceError, field, replace

import pytest

import hatmatrix.practice
import hatmatrix.typeset
from hatmatrix.files import importing
from hatmatrix.lazy import regex
from hatmatrix.records import record

OPEN_THE_WINDOW = """
from qtpy.QtWidgets import QApplication
from hatmatrix.ui.shell.application import MainWindow
application = QApplication([])
window = MainWindow()
window.show()
application.processEvents()
while window.tutor.workspace.jobs.running:
    application.processEvents()
assert window.tutor.fit
"""
NEVER_AT_START = (
    *("python_calamine", "bs4", "pyreadstat", "pandas", "scipy"),
    *("hatmatrix.language", "hatmatrix.proofs", "hatmatrix.simulation"),
    *("hatmatrix.calculator.display", "hatmatrix.calculator.working"),
    *("hatmatrix.practice.", "hatmatrix.export.reports", "hatmatrix.export.scripts"),
)


def loaded_by(script, *arguments):
    listing = "import os, sys; print('', *sys.modules, flush=True); os._exit(0)"
    done = subprocess.run(
        [sys.executable, "-c", f"{script}\n{listing}", *arguments],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "*=false"},
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()[-1].split()


def test_the_opening_screen_loads_only_what_it_shows():
    loaded = loaded_by(OPEN_THE_WINDOW)
    readers = "hatmatrix.files.importing.sources", "hatmatrix.files.importing.finding"
    assert [name for name in loaded if name.startswith((*NEVER_AT_START, *readers))] == []
    panes = {name.split(".")[3] for name in loaded if re.match(r".*\.features\..*pane", name)}
    assert panes == {"grid", "derivation", "fit", "projection", "hat"}


def test_fitting_a_clean_file_loads_no_heavy_library_and_no_other_feature(tmp_path):
    (tmp_path / "data.csv").write_text("size,y\n1,-2\n2,5.5\n3,3\n", "utf-8")
    script = "import sys; from hatmatrix.cli import main; assert main(['fit', sys.argv[1]]) == 0"
    unwanted = (
        *("numpy", "sympy", "qtpy", "typst", "platformdirs", "hatmatrix.ui", "hatmatrix.plotdata"),
        *("hatmatrix.algebra", "hatmatrix.lessons", "hatmatrix.typeset", *NEVER_AT_START),
        *("json", "hatmatrix.files.saved"),
    )
    loaded = loaded_by(script, tmp_path / "data.csv")
    assert [name for name in loaded if name.startswith(unwanted)] == []


@pytest.mark.parametrize("package", [hatmatrix.practice, hatmatrix.typeset, importing])
def test_every_name_on_demand_can_be_had(package):
    assert all(hasattr(package, name) for name in package.__all__)
    assert not hasattr(package, "nothing")


def test_a_record_behaves_as_a_frozen_dataclass():
    @record
    class Mark:
        score: int
        notes: list = field(default_factory=list, compare=False)
        out_of: int = field(default=10, kw_only=True)

    mark = Mark(7, ["late"])
    assert repr(replace(mark, out_of=8)) == "Mark(score=7, notes=['late'], out_of=8)"
    assert {mark, Mark(score=7), Mark(7, out_of=8)} == {Mark(7), Mark(7, out_of=8)}
    assert Mark(7).notes is not Mark(7).notes
    with pytest.raises(FrozenInstanceError):
        mark.score = 8
    for placed, named in [((), {}), ((7, [], 8), {}), ((7,), {"score": 8}), ((7,), {"extra": 1})]:
        with pytest.raises(TypeError):
            Mark(*placed, **named)


def test_a_pattern_is_compiled_at_its_first_use():
    broken, words = regex("("), regex("[a-z]+", re.IGNORECASE)
    assert words.findall("One, two") == ["One", "two"]
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.match("")


def test_loading_the_widget_leaves_no_source_text_in_memory():
    script = (
        "import linecache, qtpy.QtCore; before = set(linecache.cache)\n"
        "from hatmatrix.ui import TutorWidget\n"
        "assert not [path for path in set(linecache.cache) - before if 'sympy' in path]"
    )
    assert "sympy" in loaded_by(script)
