"""The one way through: every edit becomes a document, then a snapshot, then one signal."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Concatenate, ParamSpec

from qtpy.QtCore import QObject, QTimer, Signal

from hatmatrix import limits
from hatmatrix.document import Document, History
from hatmatrix.document.locking import Locked, check_lock
from hatmatrix.document.systems import is_system
from hatmatrix.errors import UserError
from hatmatrix.lessons import Lesson, TypedHypothesis
from hatmatrix.notation import Notation, NumberStyle
from hatmatrix.regression import Fit, Snapshot, derive
from hatmatrix.typeset import Context, Engine
from hatmatrix.ui.core.atoms import Atoms
from hatmatrix.ui.core.jobs import Job, Jobs
from hatmatrix.ui.core.theme import Theme
from hatmatrix.ui.core.unfinished import UnfinishedText
from hatmatrix.ui.core.view import View

_P = ParamSpec("_P")
_Edit = Callable[Concatenate[Document, _P], Document]


def _taking_fields_of(
    _: Callable[_P, object],
) -> Callable[[Callable[..., None]], Callable[Concatenate["Workspace", _P], None]]:
    """Has a method's keywords checked against a dataclass's fields."""
    return lambda method: method


class Workspace(QObject):
    """The document, its history, its results and the view, which all panes share."""

    opened = Signal()
    """Another document has replaced the last, so panes forget their own choices about that."""

    changing = Signal()
    """Just before `changed`: the place to bring the view in line with the document."""

    changed = Signal()
    settled = Signal()
    drafted = Signal()
    typing_interrupted = Signal()
    noticed = Signal(str)
    offered = Signal(str, object)
    """A notice, and a Command that a button in it runs."""

    context_menu_wanted = Signal(object, object)
    """A Page or a Plot, and the place on the screen."""

    def __init__(
        self, document: Document, parent: QObject, earlier: Snapshot | None = None
    ) -> None:
        super().__init__(parent)
        self.document = document
        """What is on show. During a drag or while typing, that is ahead of `history.current`."""

        self.history = History(document)
        self.snapshot = derive(document, earlier)
        """The newest that is finished. While `refitting`, it is of an earlier document."""

        self.view = View()
        self.engine = Engine()
        self.atoms = Atoms(self.engine)
        self.jobs = Jobs(self)
        self.unfinished = UnfinishedText(self)
        self.generation = 0
        """Counts the documents opened."""

        self._draft: Document | None = None
        self._refit: Job[Snapshot] | None = None
        self._context: Context | None = None
        self._is_announcing = self._has_news = self._owes_settled = False
        self._settling = QTimer(self)
        self._settling.setSingleShot(True)
        self._settling.timeout.connect(self._settle)
        self.jobs.noticed.connect(self.noticed)
        self.jobs.changed.connect(self._settle_soon)

    @property
    def latest(self) -> Document:
        """With any typing that the panes do not show yet. It is what a crash must not lose."""
        return self._draft or self.document

    @property
    def refitting(self) -> bool:
        return self.snapshot.document is not self.document

    @property
    def fit(self) -> Fit | None:
        return self.snapshot.fit

    @property
    def columns_fit(self) -> Fit | None:
        """For whatever needs only X, which is there even while y is empty."""
        return self.snapshot.fit or self.snapshot.without_response

    @property
    def in_brackets(self) -> bool:
        """Whether the data show as A and b, with no formula."""
        return not self.view.wants_formula and is_system(self.document)

    @property
    def notation(self) -> Notation:
        return self.document.notation

    @property
    def theme(self) -> Theme:
        return self.view.theme

    @property
    def position(self) -> int | None:
        """The selected observation's place among the rows used."""
        return self.fit.frame.position(self.view.selected) if self.fit else None

    @property
    def context(self) -> Context:
        if self._context is None:
            fit, decimals = self.columns_fit, self.view.decimals
            numbers = self.snapshot.result(Context.of, fit, Notation()) if fit else Context()
            style = replace(numbers.style, decimals=decimals)
            self._context = self.snapshot.result(_written_in, numbers, self.notation, style)
        return self._context

    @property
    def style(self) -> NumberStyle:
        return self.context.style

    @property
    def obstacle(self) -> str:
        """Why there are no results to show, or nothing if there are."""
        hidden = "Hidden while you work it out yourself." if self.view.concealed else ""
        if self.in_brackets and not self.fit and self.snapshot.design:
            missing = "{y}" if self.columns_fit else "a whole row of {X}"
            return self.notation.say(f"This appears once you have typed {missing}.")
        return self.snapshot.obstacle or hidden

    def as_set(self, lesson: Lesson) -> Lesson:
        """With the digits and the hypothesis that the user has chosen."""
        typed = TypedHypothesis(self.view.hypothesis, self.notation)
        return lesson.in_digits(self.view.digits).about(typed)

    def start(
        self, document: Document, snapshot: Snapshot | None = None, history: History | None = None
    ) -> None:
        """Show another document. `snapshot` holds work that is already done on its table."""
        self.snapshot = derive(document, snapshot)
        self._drop_outdated_jobs()
        self.document, self.history = document, history or History(document)
        self._draft = self._context = None
        self.generation += 1
        self.view = replace(
            self.view, selected=None, trial=None, pins=(), hypothesis="", wants_formula=False
        )
        self.opened.emit()
        self._announce()

    def edit(self, change: _Edit[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> bool:
        """Commit one undo step. An edit that is refused changes nothing, and the user is told."""
        try:
            document = self._changed(change, *args, **kwargs)
        except UserError as error:
            self.revert()
            if isinstance(error, Locked):
                # A box that was ticked, or a slider that was moved, goes back.
                self._announce()
            self.noticed.emit(str(error))
            return False
        self.history.commit(document)
        self._move_to(self.history.current)
        return True

    def record(self, change: Callable[[Document], Document]) -> None:
        """Note something in the document that Undo does not take back, such as a hint."""
        self.history.rewrite(change)
        self._move_to(self.history.current)

    def preview(self, change: _Edit[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> None:
        """Show what an edit would do, until the next `edit` or `revert`."""
        try:
            document = self._changed(change, *args, **kwargs)
        except UserError as error:
            if isinstance(error, Locked):
                self.noticed.emit(str(error))
            return
        self._set_draft(None)
        if document != self.document:
            self._move_to(document)

    def keep_draft(self, change: _Edit[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> None:
        """As `preview`, but the panes stay as they are."""
        with suppress(UserError):
            self._set_draft(self._changed(change, *args, **kwargs))

    def finish_typing(self) -> None:
        """Have whatever is still being typed entered, as before saving."""
        self.typing_interrupted.emit()

    def finish_refit(self) -> None:
        """Bring the snapshot up to the document now, however long that takes."""
        self.jobs.finish(self._refit)

    def revert(self) -> None:
        self._set_draft(None)
        if self.document != self.history.current:
            self._move_to(self.history.current)

    def undo(self) -> None:
        self.history.undo()
        self._move_to(self.history.current)

    def redo(self) -> None:
        self.history.redo()
        self._move_to(self.history.current)

    @_taking_fields_of(View)
    def set_view(self, **changes: Any) -> None:
        if any(vars(self.view)[name] != value for name, value in changes.items()):
            view = replace(self.view, **changes)
            if view.decimals != self.view.decimals:
                self._context = None
            self.view = view
            self._announce()

    def pin(self) -> None:
        self.finish_refit()
        pins = self.view.pins
        if any(pin.document.has_same_fit(self.document) for pin in pins):
            self.noticed.emit("This fit is pinned already.")
        elif len(pins) == limits.PINNED_FITS:
            self.noticed.emit(f"At most {limits.PINNED_FITS} fits can be pinned. Unpin one first.")
        elif self.fit:
            self.set_view(pins=(*pins, self.snapshot))

    def unpin(self, only: Snapshot | None = None) -> None:
        """One fit, or all of them."""
        self.set_view(pins=tuple(pin for pin in self.view.pins if only and pin is not only))

    def select_position(self, position: int) -> None:
        assert self.fit
        self.set_view(selected=self.fit.frame.table_row(position))

    def _changed(self, change: _Edit[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> Document:
        document = change(self.history.current, *args, **kwargs)
        check_lock(self.history.current, document)
        return document

    def _move_to(self, document: Document) -> None:
        self._draft = None
        with self.jobs.turn():
            if document != self.document:
                self._drop_outdated_jobs()
                self.document = document
                if (self.view.selected or 0) >= document.table.row_count:
                    self.view = replace(self.view, selected=None)
                self._refit = Job(
                    title="Fitting…",
                    work=partial(derive, document, self.snapshot),
                    done=self._show,
                    cancelled=self._take_back,
                    yields_to_edits=True,
                )
                self.jobs.start(self._refit)
                if not self.refitting:
                    return
            self._announce()

    def _drop_outdated_jobs(self) -> None:
        for job in self.jobs.running:
            if job.yields_to_edits:
                self.jobs.drop(job)

    def _show(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.fit, snapshot
        self._refit = self._context = None
        if not (before and self.fit and before.design.columns == self.fit.design.columns):
            self.view = replace(self.view, trial=None)
        self._announce()

    def _take_back(self) -> None:
        """Going back to the last finished fit is a step of its own, so nothing typed is lost."""
        self.finish_typing()
        self.history.commit(self.document)
        self.history.commit(self.snapshot.document)
        self._move_to(self.snapshot.document)
        self.noticed.emit("Cancelled, so this is the last fit again. Undo brings your edits back.")

    def _set_draft(self, document: Document | None) -> None:
        if document is not self._draft:
            self._draft = document
            self.drafted.emit()

    def _announce(self) -> None:
        """A change that a listener makes is announced after this one, never inside it."""
        self._has_news = self._owes_settled = True
        if self._is_announcing:
            return
        self._is_announcing = True
        try:
            with self.jobs.turn():
                while self._has_news:
                    self.changing.emit()
                    self._has_news = False
                    self.changed.emit()
        finally:
            self._is_announcing = False
        self._settle_soon()

    def _settle_soon(self) -> None:
        if self._owes_settled:
            self._settling.start(0)

    def _settle(self) -> None:
        if not self.jobs.running:
            self._owes_settled = False
            self.settled.emit()


def _written_in(numbers: Context, notation: Notation, style: NumberStyle) -> Context:
    """The values that have been worked out are shared between all notations and styles."""
    return replace(numbers, notation=notation, style=style)
