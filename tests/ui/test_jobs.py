"""Long work leaves the window alive, and cached results are never out of date."""

import random
from dataclasses import replace

import pytest
from driving import choose, click_cell, column, finish_jobs, page_text, pane, press, show, type_text
from flint import ctx
from qtpy.QtCore import QEvent
from qtpy.QtWidgets import QApplication

from hatmatrix.document import edits
from hatmatrix.errors import UserError
from hatmatrix.notation import PRESETS
from hatmatrix.progress import checkpoint
from hatmatrix.regression import Fit
from hatmatrix.regression.results import Results
from hatmatrix.ui import TutorWidget
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.core.places import Area


def turns(count):
    for _ in range(count):
        QApplication.processEvents()


def endless(log):
    try:
        while True:
            checkpoint(1, 4)
    finally:
        log.append("tidied")


def hold_refits(monkeypatch):
    """Every refit goes on until the list that is returned has been emptied."""
    gate, fit = [True], Fit.__init__

    def slow(*arguments):
        while gate:
            checkpoint()
        fit(*arguments)

    monkeypatch.setattr(Fit, "__init__", slow)
    return gate


def test_typing_goes_on_during_a_refit_and_only_the_newest_edit_is_fitted(
    tutor, pausing, monkeypatch, qtbot
):
    gate, settled = hold_refits(monkeypatch), []
    tutor.settled.connect(lambda: settled.append(column(tutor, "fitted")))
    click_cell(tutor, 0, "y")
    type_text("1\n2\n3\n6\n")
    turns(5)
    assert column(tutor, "y") == ["1", "2", "3", "6"]
    assert column(tutor, "fitted") == ["…"] * 4
    assert [job.title for job in tutor.workspace.jobs.running] == ["Fitting…"]
    assert tutor.arrangement.cards[Area.PLOTS].veil.isVisible()
    assert pane(tutor, "progress").isVisible()
    assert not settled

    with qtbot.waitSignal(tutor.settled):
        gate.clear()
    assert settled == [["1", "2", "3", "6"]]
    assert not any(card.veil.isVisible() for card in tutor.arrangement.visible_cards())
    assert not any(card.pane.is_behind for card in tutor.arrangement.visible_cards())
    assert not pane(tutor, "progress").isVisible()


def test_cancel_takes_the_edit_back_and_undo_makes_it_again(tutor, pausing, monkeypatch):
    gate = hold_refits(monkeypatch)
    press("Ctrl+L")
    type_text("y ~ 0 + x\n")
    turns(3)
    pane(tutor, "progress").button.click()
    finish_jobs(tutor)
    assert pane(tutor, "formula").text() == "y ~ x"
    assert pane(tutor, "data_pane").intercept.isChecked()
    assert column(tutor, "fitted")[0] == "33/14"
    gate.clear()
    choose(tutor, "Edit", "Undo")
    assert tutor.fit.formula == "y ~ 0 + x"


def test_a_host_never_reads_an_old_fit(tutor, pausing):
    tutor.workspace.edit(edits.set_cell, 3, 1, "9")
    assert tutor.workspace.refitting
    assert str(tutor.fit.sse) == "157/28"


def test_a_pane_waits_for_its_result_and_can_be_asked_again_after_cancel(
    tutor, pausing, monkeypatch
):
    gate = [True]

    def slow_section(fit, notation):
        while gate:
            checkpoint()
        return ["Here at last."]

    monkeypatch.setattr("hatmatrix.summary.sections.anova_section", slow_section)
    anova, veil = show(tutor, "anova"), tutor.arrangement.cards[Area.WORK].veil
    turns(20)
    assert (veil.isVisible(), veil.text) == (True, "Updating…")
    tutor.workspace.jobs.cancel_all()
    assert veil.isVisible() and veil.text.startswith("Out of date")
    gate.clear()
    veil.mousePressEvent(None)
    finish_jobs(tutor)
    assert (anova.view.toPlainText(), veil.isVisible()) == ("Here at last.", False)


def test_a_job_shows_its_progress_and_tidies_up_when_it_is_dropped(tutor, pausing):
    log = []
    job = Job(title="Opening…", work=lambda: endless(log), done=log.append, yields_to_edits=True)
    tutor.workspace.jobs.start(job)
    turns(3)
    progress = pane(tutor, "progress")
    assert (progress.text(), progress.bar.value(), progress.bar.maximum()) == ("Opening…", 1, 4)
    type_text("7\n")
    finish_jobs(tutor)
    assert log == ["tidied"]


def test_a_paused_job_keeps_its_precision_to_itself(tutor, pausing):
    def work():
        with ctx.workprec(999):
            checkpoint()
            return ctx.prec

    before, found = ctx.prec, []
    tutor.workspace.jobs.start(Job(title="", work=work, done=found.append))
    turns(1)
    assert ctx.prec == before
    finish_jobs(tutor)
    assert (found, ctx.prec) == ([999], before)


def test_a_host_can_delete_a_tutor_in_the_middle_of_a_job(qtbot, pausing):
    tutor, log = TutorWidget(), []
    tutor.workspace.jobs.start(Job(title="", work=lambda: endless(log), done=log.append))
    turns(2)
    tutor.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    turns(2)
    assert log == ["tidied"]


@pytest.mark.parametrize("activity", ["explore", "analyse"])
def test_a_new_title_works_nothing_out(tutor, monkeypatch, activity):
    tutor.activity = activity
    turns(2)
    tutor.workspace.edit(replace, title="The projection's camera comes to rest")
    fit, find, missed = tutor.workspace.fit, Results._find, []

    def noting(self, function, inputs):
        found = find(self, function, inputs)
        missed.extend([] if found else [function])
        return found

    monkeypatch.setattr(Results, "_find", noting)
    tutor.workspace.edit(replace, title="Another")
    assert [function.__name__ for function in missed] == []
    tutor.workspace.edit(replace, notation=PRESETS["kutner"])
    assert tutor.workspace.fit is fit


def test_a_new_y_keeps_all_that_depends_on_x_alone(tutor):
    space = tutor.workspace.fit.space
    tutor.workspace.edit(edits.set_cell, 0, 1, "11")
    assert tutor.workspace.fit.space is space
    tutor.workspace.edit(edits.set_cell, 0, 0, "11")
    assert tutor.workspace.fit.space is not space


def test_a_refusal_is_worked_out_once_too():
    results, calls = Results(), []

    def refuse(number):
        calls.append(number)
        raise UserError("No.")

    for _ in range(2):
        with pytest.raises(UserError):
            results.get(refuse, 1)
    assert calls == [1]


def everything_shown(tutor):
    shown = [column(tutor, name) for name in ("fitted", "residual", "leverage")]
    for name in ("derivation", "hat_matrix", "influence"):
        page = show(tutor, name).page
        finish_jobs(tutor)
        shown.append(page_text(tutor, page))
    for name in ("fit_plot", "projection_plot", "residual_plot"):
        plot = show(tutor, name).plot
        finish_jobs(tutor)
        shown.append(plot.picture.description)
    view = show(tutor, "summary").view
    finish_jobs(tutor)
    return [*shown, view.toPlainText(), pane(tutor, "status").label.text()]


def test_cached_results_equal_those_of_a_fresh_start(tutor, pausing, qtbot):
    rng, workspace = random.Random(3), tutor.workspace
    formulas = ["y ~ x", "y ~ 0 + x", "y ~ x + I(x^2)", "y ~ 1", "log(y) ~ x"]
    actions = [
        *[lambda: workspace.edit(edits.set_cell, rng.randrange(5), 1, str(rng.randint(1, 9)))] * 2,
        lambda: workspace.edit(edits.set_cell, rng.randrange(5), 0, str(rng.randint(1, 9))),
        lambda: workspace.edit(edits.switch_rows, [rng.randrange(4)], rng.random() < 0.7),
        lambda: workspace.edit(edits.set_formula, rng.choice(formulas)),
        lambda: workspace.edit(replace, notation=PRESETS[rng.choice(["kutner", "statistics"])]),
        lambda: show(tutor, rng.choice(["derivation", "summary", "influence"])),
        *(workspace.undo, workspace.redo, workspace.jobs.cancel_all),
    ]
    fresh = TutorWidget()
    qtbot.addWidget(fresh)
    fresh.show()
    for _ in range(8):
        for _ in range(8):
            rng.choice(actions)()
            turns(rng.choice([0, 1, 3, 30]))
        finish_jobs(tutor)
        workspace.set_view(selected=None, decimals=not workspace.view.decimals)
        fresh.workspace.start(workspace.document)
        fresh.workspace.set_view(selected=None, decimals=workspace.view.decimals)
        for each in (tutor, fresh):
            finish_jobs(each)
        assert everything_shown(tutor) == everything_shown(fresh)
