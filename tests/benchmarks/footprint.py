"""What the window costs to start, and the memory that it holds."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from baselines import BARE_IMPORTS
from measuring import alternate, bounded, compared

FIRST_PICTURE = """
import gc, os
from hatmatrix.cli import main, window

def run_until_painted(arguments, run=window.run):
    gc.disable()
    import hatmatrix.ui.shell  # as the command does, before Qt
    from qtpy.QtWidgets import QApplication

    def until_painted(*_):
        (window,) = (w for w in QApplication.topLevelWidgets() if w.isVisible())
        while window.tutor.workspace.jobs.running or not window.windowHandle().isExposed():
            QApplication.processEvents()
        QApplication.processEvents()
        os._exit(0)

    QApplication.exec = until_painted
    run(arguments)

window.run = run_until_painted
main([])
"""


def _python(*arguments):
    command, here = [sys.executable, *arguments], Path(__file__).parent
    return subprocess.run(command, check=True, capture_output=True, text=True, cwd=here).stdout


def start():
    bare = f"{BARE_IMPORTS}, os; os._exit(0)"
    times = alternate(partial(_python, "-c", FIRST_PICTURE), partial(_python, "-c", bare), 7)
    compared("Start to first complete picture", *times, most=1.3)


def memory():
    """The two run side by side, since they are not timed."""
    goals = {6: 240, 100_000: 285}
    with ThreadPoolExecutor() as pool:
        outputs = list(pool.map(partial(_python, "memory.py"), map(str, goals)))
    for (rows, most), output in zip(goals.items(), outputs, strict=True):
        full, last = map(float, output.split())
        what = f"Memory after 2,000 edits, {rows:,} rows (after 1,200: {full:.0f} MB)"
        bounded(what, last, most, "MB")
