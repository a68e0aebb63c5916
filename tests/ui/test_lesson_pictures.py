"""A lesson's own picture comes forward with it, and follows edits and the slider."""

import pytest
from driving import finish_jobs, page_text, pane, press, show
from qtpy.QtWidgets import QApplication

from hatmatrix.document.edits import set_cell
from hatmatrix.files import load_example
from hatmatrix.lessons import lesson_in
from hatmatrix.ui.core.commands import Submenu


def open_lesson(tutor, example, name):
    tutor.workspace.start(load_example(example))
    lesson, title = (
        pane(tutor, "derivation"),
        lesson_in(tutor.workspace.notation.course, name).title,
    )
    groups = [e.entries() if isinstance(e, Submenu) else [e] for e in lesson.alternatives() if e]
    next(entry for group in groups for entry in group if entry.title == title).run()
    settle(tutor)
    return lesson


def settle(tutor):
    QApplication.processEvents()
    finish_jobs(tutor)


def caption(tutor, name):
    settle(tutor)
    assert pane(tutor, name).isVisible()
    return str(pane(tutor, name).plot.picture.footer)


@pytest.mark.parametrize(
    ("example", "lesson", "name", "edit", "before", "after"),
    [
        ("onto-a-line", "onto-a-line", "line_plot", (1, "b", "-2"), "45°", "90°"),
        ("slanted-columns", "onto-a-line", "adding_plot", (0, "a2", "-2"), "not add", "₂ add up"),
        ("no-solution", "no-solution", "equations_plot", (2, "b", "0"), "No point", "all meet"),
        ("circle-to-ellipse", "svd", "ellipse_plot", (1, "a1", "2"), "σ₁ = 3", "σ₁ = 4"),
    ],
)
def test_the_picture_follows_an_edit(tutor, example, lesson, name, edit, before, after):
    open_lesson(tutor, example, lesson)
    assert before in caption(tutor, name)
    row, column, text = edit
    tutor.workspace.edit(set_cell, row, tutor.workspace.document.table.names.index(column), text)
    assert after in caption(tutor, name)


def test_it_comes_forward_over_a_chosen_pane_and_leaves_with_its_lesson(tutor):
    chosen = show(tutor, "fit_plot")
    lesson = open_lesson(tutor, "first-line", "subspaces")
    assert "takes ℝ²" in caption(tutor, "subspaces_plot")
    assert not chosen.isVisible()
    lesson.choose("hat")
    settle(tutor)
    assert chosen.isVisible()


def test_the_slider_sets_the_digits_of_the_lesson_and_of_its_picture(tutor):
    lesson = open_lesson(tutor, "nearly-parallel", "why-qr")
    assert "normal equations get no digit right" in page_text(tutor, lesson.page)
    pane(tutor, "digits_slider").setFocus()
    press("Right", "Right", "Right")
    settle(tutor)
    assert pane(tutor, "digits_slider").label.text() == "Keep k = 7 digits"
    assert "normal equations get about 3 digits right" in page_text(tutor, lesson.page)
    assert pane(tutor, "digits_plot").plot.picture.marks[0].x.mean() == pytest.approx(7)
