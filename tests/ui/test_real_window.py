import shutil

import pytest
from desktop import virtual_desktop
from driving import pane

from hatmatrix.files import load, load_example, save

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


def test_the_window_takes_keys_and_a_drag_and_exits_cleanly(tutor, tmp_path):
    plot = pane(tutor, "fit_plot").plot
    point = plot.mapTo(tutor, plot.canvas.point(3, 3).toPoint())
    path = tmp_path / "work.hatmatrix"
    save(load_example("first-line"), path)
    with virtual_desktop() as desktop, desktop.running(path) as program:
        desktop.xdotool("mousemove", point.x(), point.y(), "mousedown", 1)
        for rise in (20, 50, 80):
            desktop.xdotool("mousemove", point.x(), point.y() - rise)
        desktop.xdotool("mouseup", 1, "key", "ctrl+l", "type", "y ~ 0 + x\r")
        desktop.xdotool("key", "F6", "F6", "F6", "F6", "F6", "type", "7/2\r")
        desktop.xdotool("key", "ctrl+s", "ctrl+q")
        assert program.wait(60) == 0
        assert "Traceback" not in program.stderr.read()
    saved = load(path).document
    assert saved.formula == "y ~ 0 + x"
    assert saved.table.column(0) == ["1", "2", "7/2", "6"]
    assert 5 <= float(saved.table.cell(2, 1)) <= 7
