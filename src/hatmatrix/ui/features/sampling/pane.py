"""The Sampling pane: an experiment, and one picture of its draws."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from qtpy.QtCore import Signal
from qtpy.QtGui import QHideEvent

from hatmatrix.errors import UserError
from hatmatrix.plotdata.axis import Axes
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.sampling.chart import Chart, Focus
from hatmatrix.plotdata.sampling.shown_sample import ShownSample
from hatmatrix.plotdata.sampling.subjects import Subject, chart_of
from hatmatrix.regression import Fit
from hatmatrix.simulation.drawing import Simulation
from hatmatrix.simulation.experiment import Experiment, Flaw, check_draws
from hatmatrix.simulation.sample import last_sample
from hatmatrix.simulation.summing import SumCache
from hatmatrix.simulation.verdicts import Verdicts
from hatmatrix.ui.core.commands import Command, Entry, Submenu
from hatmatrix.ui.core.keys import spelled
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.sampling.controls import ExperimentControls
from hatmatrix.ui.widgets.buttons import FlatButton
from hatmatrix.ui.widgets.plot_pane import PlotPane

_BATCH = 1000


class SamplingPane(PlotPane):
    """Draws samples from a truth that the user sets. It never edits the document."""

    stepping_began = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "sampling", "The simulated draws")
        self.subject = Subject.LINES
        self.simulation: Simulation | None = None
        self._sums = SumCache()
        self._chosen: list[int] = []
        """Columns of X that the user has asked for: the coefficient, and the cloud's other one."""
        self._focus: Focus | None = None
        self._axes: Axes | None = None
        self._committed: Simulation | None = None
        self._before: Simulation | None = None
        self._is_stepping = False
        self._sample_for: Fit | None = None
        """While this is the workspace's fit, the other plots show the last draw."""
        self._sample: ShownSample | None = None

        self.subject_button = FlatButton(workspace, "", self)
        self.subject_button.setToolTip("Choose the picture")
        self.subject_button.offer(self._subjects)
        self.coefficient_button = FlatButton(workspace, "", self)
        self.coefficient_button.setAccessibleName("The coefficient")
        self.coefficient_button.setToolTip("Choose the coefficient")
        self.coefficient_button.offer(self._coefficient_menu)
        self.add_header_controls(self.coefficient_button, self.subject_button)
        self.controls = controls = ExperimentControls(workspace, self)
        controls.changed.connect(self.refresh)
        beta, sigma, penalty, seed = controls.beta, controls.sigma, controls.penalty, controls.seed
        self.one_button = FlatButton(workspace, "Draw one", self)
        self.one_button.setToolTip(
            spelled("Draw one sample, and see it in the other plots (Ctrl+Shift+D)")
        )
        self.one_button.clicked.connect(self.draw_one)
        self.many_button = FlatButton(workspace, f"Draw {_BATCH:,}", self)
        self.many_button.setToolTip(f"Add {_BATCH:,} draws to the pile")
        self.many_button.clicked.connect(self.draw_many)
        self._rows = [
            self.add_controls(beta.label, beta, sigma.label, sigma, controls.refit),
            self.add_controls(controls.flaw, controls.rival, penalty.label, penalty, None),
        ]
        self.column.addWidget(self.plot, 1)
        self._rows.append(
            self.add_controls(self.one_button, self.many_button, None, seed.label, seed)
        )
        for button in (self.one_button, self.many_button):
            button.setAccessibleName(button.text())
        self.plot.was_reset.connect(self._forget_axes)

    def start_afresh(self) -> None:
        super().start_afresh()
        self.controls.forget()
        self.simulation = self._committed = self._before = None
        self._chosen, self._axes, self._is_stepping, self._sample_for = [], None, False, None

    def draw_one(self) -> None:
        """After thousands, the pile starts again from the first draw."""
        self._draw(single=True)

    def draw_many(self) -> None:
        self._draw(single=False)

    def redraw(self) -> None:
        workspace, fit = self.workspace, None if self.obstacle else self.workspace.fit
        is_dismissed = self._sample and workspace.view.sample is None
        if is_dismissed or fit is not self._sample_for:
            self._sample_for = None
        experiment = simulation = sample = None
        try:
            if fit is None:
                raise UserError(self.obstacle)
            experiment = self.controls.experiment_for(fit)
            simulation = self.result(Simulation, fit, experiment, self._sums)
            if self._sample_for:
                drawn = self.result(last_sample, simulation, workspace.document)
                sample = workspace.snapshot.result(ShownSample, drawn)
            picture = self._picture_of(simulation)
        except UserError as error:
            picture = Picture.saying(str(error))
        self.simulation, self._sample = simulation, sample
        if fit and experiment:
            if simulation and simulation.penalty:
                # A λ that was chosen for this X must not change with a drag.
                experiment = self.controls.experiment = replace(
                    experiment, penalty=simulation.penalty
                )
            self.controls.follow(fit, experiment)
        for row in (*self._rows, self.subject_button):
            row.setVisible(experiment is not None)
        self._name_choices()
        self.show_picture(picture)
        workspace.set_view(sample=sample)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            self._sample_for = self._sample = None
            self.workspace.set_view(sample=None)

    def _draw(self, single: bool) -> None:
        fit, controls = self.workspace.fit, self.controls
        if fit is None or self.obstacle or not controls.enter_typing():
            return
        try:
            experiment = controls.experiment_for(fit)
            if single:
                draws = experiment.draws + 1 if self._is_stepping else 1
            else:
                draws = (experiment.draws // _BATCH + 1) * _BATCH
            check_draws(fit, draws)
        except UserError as error:
            self.workspace.noticed.emit(str(error))
            return
        if single and not self._is_stepping:
            self.stepping_began.emit()
        self._is_stepping, self._sample_for, self._sample = single, fit if single else None, None
        controls.change(replace(experiment, draws=draws))

    def _picture_of(self, simulation: Simulation) -> Picture:
        workspace, columns = self.workspace, simulation.solver.columns
        is_dragging = workspace.document != workspace.history.current
        self._compare(simulation, is_dragging)
        wanted = [j for j in (*self._chosen, *self._usual_order(simulation)) if j in columns]
        first, second = (*map(columns.index, dict.fromkeys(wanted)), 0)[:2]
        self._focus = Focus(workspace.notation, first, second, self._before)
        chart = self.result(chart_of, self.subject, simulation, self._focus)
        self._axes = chart.steadied(self._axes, is_dragging) if self._axes else chart.axes
        framing = self.plot.framing
        if not framing.is_chosen:
            framing.reset()
        return self.result(Chart.picture, chart, framing.axes(*self._axes))

    @staticmethod
    def _usual_order(simulation: Simulation) -> list[int]:
        """The first predictor, and then the other columns from the last."""
        first, columns = simulation.solver.first_predictor, simulation.solver.columns
        return [*([] if first is None else [first]), *reversed(columns)]

    def _compare(self, simulation: Simulation, is_dragging: bool) -> None:
        """After a change to X, the axes stay and the old spread is shown. Others start afresh."""
        old = self._committed
        if old and (_setting(old), old.solver.columns) != (
            _setting(simulation),
            simulation.solver.columns,
        ):
            self._before = self._axes = old = None
        elif old and old.fit.space is not simulation.fit.space:
            is_same = (old.standard_errors == simulation.standard_errors).all()
            self._before = None if is_same else old
        if old is None or not is_dragging:
            self._committed = simulation

    def _forget_axes(self) -> None:
        self._axes = self._before = None

    def _name_choices(self) -> None:
        simulation, focus = self.simulation, self._focus
        self.subject_button.setText(self.workspace.notation.say(self.subject.value))
        self.subject_button.setAccessibleName(f"The picture: {self.subject_button.text()}")
        has_choice = simulation is not None and self._needs_coefficient(simulation)
        self.coefficient_button.setVisible(has_choice)
        if simulation and focus and has_choice:
            name = Verdicts(simulation, focus.notation).true_name(focus.coefficient)
            self.coefficient_button.setText(name)
            self.coefficient_button.setAccessibleName(f"The coefficient: {name}")

    def _needs_coefficient(self, simulation: Simulation) -> bool:
        """Whether choosing another would change the picture or its caption."""
        experiment, rank = simulation.experiment, simulation.solver.rank
        if experiment.flaw is not Flaw.NONE:
            return rank > 1
        if self.subject is Subject.LINES:
            return rank > (1 if simulation.rival else 2)
        return rank > 1 and self.subject is not Subject.VARIANCE

    def _subjects(self) -> Iterator[Entry]:
        for subject in Subject:
            title = self.workspace.notation.say(subject.value)
            is_shown = partial(bool, subject is self.subject)
            yield Command(title, partial(self.choose, subject), checked=is_shown)

    def choose(self, subject: Subject) -> None:
        self.subject, self._axes = subject, None
        self.plot.start_afresh()
        self.refresh()

    def _coefficient_menu(self) -> Iterator[Entry]:
        yield from self._coefficients(0)
        if self.subject is Subject.CLOUD and self.simulation and self.simulation.solver.rank > 2:
            yield None
            yield Submenu("Across", partial(self._coefficients, 1))

    def _coefficients(self, place: int) -> Iterator[Entry]:
        simulation, focus = self.simulation, self._focus
        if simulation is None or focus is None:
            return
        verdicts, columns = Verdicts(simulation, focus.notation), simulation.solver.columns
        shown = [columns[focus.coefficient], columns[focus.partner]]
        for k, j in enumerate(columns):
            # Choosing the other axis's coefficient swaps the two.
            chosen = [shown[place] if other == j else other for other in shown]
            chosen[place] = j
            yield Command(
                f"{verdicts.true_name(k)} ({simulation.fit.design.columns[j].name})",
                partial(self._choose_columns, chosen),
                checked=partial(bool, shown[place] == j),
            )

    def _choose_columns(self, chosen: list[int]) -> None:
        self._chosen = chosen
        self.choose(self.subject)


def _setting(simulation: Simulation) -> Experiment:
    """All that decides where the draws fall, apart from X."""
    return replace(simulation.experiment, draws=1, seed=0, penalty=simulation.penalty)
