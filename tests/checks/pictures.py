"""Remakes the README's screenshots and animation, from the real window under Xvfb.

Run: python tests/checks/pictures.py
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from desktop import virtual_desktop

ROOT = Path(__file__).parents[2]
PATH = [
    (6, 7),
    (6, 6),
    (6, 5),
    (6, 4),
    (6, 3),
    (6, 2),
    (5, 2),
    (4, 2),
    (4, 4),
    (4, 6),
    (5, 7),
    (6, 8),
]


def pixels(places):
    """Where the fit plot draws these places, asked of an unseen copy of the window."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from qtpy.QtWidgets import QApplication

    from hatmatrix.ui import TutorWidget

    application, tutor = QApplication([]), TutorWidget()
    tutor.show()
    application.processEvents()
    while tutor.workspace.jobs.running:
        application.processEvents()
    plot = tutor.arrangement.places["fit_plot"].pane.plot
    return [plot.mapTo(tutor, plot.canvas.point(*place).toPoint()).toTuple() for place in places]


def photograph(desktop, path):
    time.sleep(0.4)
    command = ["import", "-window", "root", "-crop", "1366x730+0+0", "+repage", "-strip", path]
    subprocess.run(command, env=desktop.environment, check=True)


def row_reduction(desktop, folder, path):
    """The normal equations of three equations in two unknowns, with a slip in the first move."""
    from hatmatrix.document import Document, Table
    from hatmatrix.files import save
    from hatmatrix.notation import PRESETS
    from hatmatrix.practice import task_library

    notation = PRESETS["linear-algebra"]
    library = {task.name: task for task in task_library(notation)}
    table = Table.of({"a1": ["1"] * 3, "a2": ["0", "1", "2"], "b": ["6", "0", "0"]})
    tasks = tuple(library[name] for name in ("xtx", "xty", "normal_reduction", "beta", "fitted"))
    words = {"title": "Three equations", "note": "Find the least squares solution of Ax = b."}
    problem = Document(table, "b ~ 0 + a1 + a2", notation=notation, exercise=True, tasks=tasks)
    save(replace(problem, **words), Path(folder, "Three equations.hatmatrix"))
    with desktop.running(Path(folder, "Three equations.hatmatrix")):
        for entry in ("2", "2", "3", "3", "3", "5", "2", "1", "6", "0", "R2 - R1", "0", "2", "6"):
            time.sleep(1)
            desktop.xdotool("type", f"{entry}\r")
        time.sleep(2)
        photograph(desktop, path)


def main():
    images = ROOT / "docs" / "images"
    images.mkdir(exist_ok=True)
    start, *stops = pixels([PATH[-1], *PATH])
    with tempfile.TemporaryDirectory() as folder, virtual_desktop() as desktop:
        desktop.environment |= {f"XDG_{name}_HOME": folder for name in ("DATA", "STATE", "CONFIG")}
        frames = [Path(folder, f"{k}.png") for k in range(len(stops))]
        with desktop.running():
            desktop.xdotool("mousemove", *start, "mousedown", 1)
            photograph(desktop, images / "window.png")
            for stop, frame in zip(stops, frames, strict=True):
                desktop.xdotool("mousemove", *stop)
                photograph(desktop, frame)
        row_reduction(desktop, folder, images / "practise.png")
        animation = ["-delay", "120", images / "window.png", "-delay", "35", *frames[:-1]]
        subprocess.run(
            [
                "convert",
                *animation,
                "+dither",
                "+remap",
                "-layers",
                "Optimize",
                images / "drag.gif",
            ],
            check=True,
        )


if __name__ == "__main__":
    main()
