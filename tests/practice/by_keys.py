"""Working a problem in the window by the keyboard, as a student does."""

from driving import pane, press, type_text
from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

from hatmatrix.document.document import Answer
from hatmatrix.practice import right_answer
from hatmatrix.practice.answers import says_none
from hatmatrix.ui.answering.matrix_editor import MatrixEditor
from hatmatrix.ui.answering.value_editors import BasisEditor


def problem(tutor):
    return pane(tutor, "check_my_work")


def enter(*texts):
    """Wherever the cursor is, with Enter for each comma and after each text."""
    for text in texts:
        for entry in text.split(", "):
            type_text(entry.replace("√", "sqrt"))
            press("Return")


def said(tutor):
    return problem(tutor).work.feedback.accessibleDescription()


def foot(tutor):
    return problem(tutor).outcome.accessibleDescription()


def signs(tutor):
    """The sign before each part, with a dash for none."""
    firsts = (view.accessibleName()[0] for view in problem(tutor).parts.values())
    return "".join("-" if first.isdigit() else first for first in firsts)


def open_task(tutor):
    attempt = problem(tutor).attempt
    return next(task for task in attempt.tasks if task.name == attempt.current)


def give(tutor, answer):
    """Type an answer over whatever the open part holds, and check it."""
    editor = problem(tutor).work.editor
    if not isinstance(editor, MatrixEditor):
        editor.edited.emit(answer)
        editor.submitted.emit()
    elif says_none(answer):
        editor.none.setFocus()
        QTest.keyClick(editor.none, Qt.Key.Key_Space)
    else:
        _fill_in(editor, answer)
    QApplication.processEvents()


def give_right_answer(tutor):
    give(tutor, right_answer(problem(tutor).attempt.exercise, open_task(tutor)))


def finish(tutor):
    """Read what is worked, and answer the rest rightly."""
    attempt = problem(tutor).attempt
    for _ in attempt.tasks:
        if attempt.is_done:
            break
        if attempt.current in attempt.given:
            read_on(tutor, problem(tutor).work.onward_button)
        else:
            give_right_answer(tutor)
    assert attempt.is_done


def read_on(tutor, button):
    """Press Enter on a button that leads on, until it has no more working to scroll to."""
    assert button.hasFocus()
    attempt = problem(tutor).attempt
    before = attempt.serial, attempt.current
    for _ in range(20):
        press("Return")
        if (attempt.serial, attempt.current) != before:
            return
    raise AssertionError("Enter does not lead on")


def _fill_in(editor, answer):
    if editor.size_entry.rows.hasFocus():
        enter(*map(str, answer.shape))
    while isinstance(editor, BasisEditor) and editor.grid.shape[1] < answer.shape[1]:
        editor.add_button.click()
    if editor.grid.shape != answer.shape:
        answer = Answer(tuple(zip(*answer.rows, strict=True)))
    assert editor.isAncestorOf(QApplication.focusWidget())
    for cells, texts in zip(editor.grid.cells, answer.rows, strict=True):
        for cell, text in zip(cells, texts, strict=True):
            cell.enter()
            type_text(text.replace("√", "sqrt"))
    press("Return")
    if isinstance(editor, BasisEditor) and editor.grid.shape[1] > answer.shape[1]:
        press("Return")


def answer_dialogs(monkeypatch, *buttons):
    """With these buttons in turn, the last for ever. Gives the list of what is asked."""
    asked = []

    def ask(parent, text, *others, **options):
        asked.append(text)
        return buttons[min(len(asked), len(buttons)) - 1]

    askers = "filing.saving features.practise.kept_progress widgets.messages widgets.save_dialog"
    for module in askers.split():
        monkeypatch.setattr(f"hatmatrix.ui.{module}.ask", ask)
    return asked
