"""A seeded random walk over the real widgets. WALK_STEPS=10000 makes it the long one."""

import os
import random
from dataclasses import replace

import pytest
from driving import grid
from homework.classroom import TASKS, hand_in
from qtpy.QtCore import QEvent, Qt, QTimer
from qtpy.QtWidgets import QApplication, QFileDialog
from ui.walker import Walker

from hatmatrix.document import Document, Table
from hatmatrix.document.tasks import Task
from hatmatrix.export.cells import as_copied
from hatmatrix.files.saved import decode, encode
from hatmatrix.homework import Assignment, issue, read_roster
from hatmatrix.regression import derive
from hatmatrix.ui.features.grid.fields import FieldKind

STEPS = int(os.environ.get("WALK_STEPS", "250"))
SEED = int(os.environ.get("WALK_SEED", "1"))


@pytest.fixture
def issued(tmp_path, monkeypatch):
    """Homework that has been issued and handed in. File dialogs point at it, or at new names."""
    roster, folder, work = tmp_path / "roster.csv", tmp_path / "issued", tmp_path / "work"
    roster.write_text("name,id\nAnn,s1\nBo,s2\nCy,s3\n")
    table = Table.of({"x": list("01245"), "y": list("13486")})
    problem = Document(table, "y ~ x", tasks=tuple(Task(**task) for task in TASKS))
    issue(Assignment("Week 3", (problem,)), read_roster(roster), folder, seed=5)
    hand_in(folder, work, ["s1", "s2", "s3"])
    chance = random.Random(SEED)

    def new_name():
        return str(tmp_path / str(chance.randrange(40)))

    def to_open(*_):
        return str(chance.choice(["", roster, roster, *sorted(tmp_path.glob("*.hat*"))])), ""

    def a_folder(*_):
        return str(chance.choice(["", folder, folder, work, work, new_name()]))

    monkeypatch.setattr(QFileDialog, "getOpenFileName", to_open)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (new_name(), ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", a_folder)
    return folder


def rows_of(path):
    return decode(path.read_bytes(), path.name).table


def fresh_fit(document):
    table = document.table
    columns = {name: table.column(j) for j, name in enumerate(table.names)}
    return derive(replace(document, table=Table.of(columns, table.switched_off))).fit


@pytest.mark.qt_log_ignore("occurred outside target window", extend=True)
def test_the_fit_on_show_is_always_that_of_the_document(tutor, qtbot, issued):
    walker, workspace = Walker(tutor, SEED, issued), tutor.workspace
    # It fires only inside a dialog's own event loop, since each action starts it afresh.
    questions = QTimer(tutor, interval=300, timeout=walker.answer_a_question)
    rows_issued = {path: rows_of(path) for path in issued.glob("students/*.hatmatrix")}
    compared = 0
    for step in range(STEPS):
        action = walker.next_action()
        questions.start()
        with qtbot.captureExceptions() as exceptions:
            getattr(walker, action)()
            questions.start()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if exceptions:
            raise AssertionError(f"step {step}, {action}: {workspace.document}") from exceptions[0][
                1
            ]
        assert workspace.document == workspace.history.current, (step, action)
        assert decode(encode(workspace.document), "it") == workspace.document, (step, action)
        fit = fresh_fit(workspace.document)
        assert (tutor.fit is None) == (fit is None)
        if fit and not (workspace.view.concealed or workspace.view.withheld):
            compared += 1
            model = grid(tutor).model()
            k = [field.kind for field in model.sheet.fields].index(FieldKind.RESIDUAL)
            rows = list(fit.frame.table_rows())
            shown = [model.index(row, k).data(Qt.ItemDataRole.EditRole) for row in rows]
            assert shown == [
                as_copied(e, fit.residuals.exact, workspace.style) for e in fit.residuals.values()
            ], (
                step,
                action,
            )
    questions.stop()
    assert {path: rows_of(path) for path in rows_issued} == rows_issued
    print(f"{compared:,} of {STEPS:,} steps had a fit on show. Controls used: {walker.used}")
    assert compared > STEPS / 20
