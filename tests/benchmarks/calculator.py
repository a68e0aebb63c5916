"""The calculator in the real widget: python tests/benchmarks/calculator.py

Times are of the processor, from the key or the edit to the end of the repaint.
"""

import os
import random
import time
from statistics import median, quantiles

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from measuring import bounded, row
from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

from hatmatrix.document import Table, edits, new_document
from hatmatrix.document.calculator import append_lines, write_lines
from hatmatrix.ui import TutorWidget

FRAME = 1000 / 60
PAGE = [
    *("X'X", "X'y", "inv(X'X)", "b = inv(X'X) X'y", "r = y - X b", "norm(r)", "H", "tr(H)"),
    *("X'r = 0", "H^2 = H", "H y = y", "det(X'X)", "rref([X y])", "null(X')", "orth(X)"),
    *("proj(y, X)", "se(betahat)", "qt(0.975, n - p)", "SST = SSR + SSE", "eigvals(X'X)"),
]
BAD = ["[1 2; 3 4]^999999999", "I(100000)", "H", "u = u + 1"]
chance = random.Random(0)


def timed(action, *args):
    start = time.process_time()
    action(*args)
    QApplication.processEvents()
    while tutor.workspace.jobs.running:
        QApplication.processEvents()
    return 1000 * (time.process_time() - start)


def square(size):
    rows = (" ".join(str(chance.randint(-9, 9)) for _ in range(size)) for _ in range(size))
    return f"[{'; '.join(rows)}]"


def keystrokes(line):
    """Each key of a line as it is typed, and then each change of one digit in the whole line."""
    typing = [timed(QTest.keyClicks, editor, key) for key in line]
    changing = []
    for place in [k for k, key in enumerate(line) if key.isdigit()][:12]:
        editor.setSelection(place, 1)
        changing.append(timed(QTest.keyClicks, editor, str(chance.randint(1, 9))))
    for _ in range(2):
        QTest.keyClick(editor, Qt.Key.Key_Escape)
    return typing + changing


def lines_to_type():
    functions = ("inv", "det", "rref", "proj")
    return [*(f"{name}({square(6)})" for name in functions), "inv(X'X) X'y", "H (I - H) = 0"]


def main():
    workspace = tutor.workspace
    for line in lines_to_type():
        keystrokes(line)
    times = [each for line in lines_to_type() for each in keystrokes(line)]
    bounded("Calculator: a key on a line up to 6 × 6, median", median(times), FRAME)
    bounded("Calculator: the same, 95th percentile", quantiles(times, n=20)[-1], FRAME)
    workspace.edit(append_lines, PAGE)
    times = [
        timed(workspace.edit, edits.set_cell, k % 4, k % 2, str(chance.randint(1, 30)))
        for k in range(30)
    ]
    bounded("Calculator: 20 lines follow an edit of the grid, median", median(times[5:]), 50)
    cells = [str(chance.randint(1, 99)) for _ in range(200_000)]
    timed(workspace.start, new_document(Table.of({"x": cells, "y": cells[::-1]})))
    for line in BAD:
        spent = timed(workspace.edit, write_lines, 0, 2, [line, "X'X"])
        refused, other = pane.sheet.rows[:2]
        assert not refused.display.value
        assert other.display.value
        bounded(f"Calculator: refusing `{line}`, with 200,000 rows", spent, 1000)


if __name__ == "__main__":
    application = QApplication([])
    tutor = TutorWidget()
    tutor.show()
    pane = tutor.arrangement.bring_forward("calculator")
    editor = pane.editor
    timed(editor.setFocus)
    row("What", "Time", "", "", "Target")
    main()
