"""The one way through: every edit becomes a document, then a snapshot, then one signal."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from time import monotonic
from typing import Any, Concatenate, ParamSpec, cast

from qtpy.QtCore import QObject, QTimer, Signal
from qtpy.QtWidgets import QWidget

from hatmatrix.document import Document, History
from hatmatrix.errors import UserError
from hatmatrix.notation import Notation, NumberStyle
from hatmatrix.progress import watching
from hatmatrix.regression import Fit, Matrix, Snapshot, Undefined, derive
from hatmatrix.regression.comparison import Nesting, nesting
from hatmatrix.typeset import Context, Engine
from hatmatrix.ui.core.progress import Cancelled, watched
from hatmatrix.ui.core.theme import Theme
from hatmatrix.ui.mathview.atoms import Atoms

_PREVIEW_SECONDS = 0.25

_P = ParamSpec("_P")
_Edit = Callable[Concatenate[Document, _P], Document]


@dataclass(frozen=True)
class View:
    """How the document is being looked at. None of this is undone or saved with it."""

    selected: int | None = None
    """A row of the table."""

    decimals: bool = False
    concealed: bool = False
    """While the student works by hand, every pane hides what would give an answer away."""

    focus: tuple[str, ...] = ()
    """What the current step of a lesson is about."""

    trial: Matrix | None = None
    """The student's own β."""

    pinned: Snapshot | None = None
    overlays: bool = True
    """Whether the fit plot shows the selected row's weights, and the fit without it."""

    bands: bool = False
    confidence: float = 0.95
    presenting: bool = False
    theme: Theme = field(default_factory=Theme)


class Workspace(QObject):
    changed = Signal()
    settled = Signal()
    drafted = Signal()
    noticed = Signal(str)
    context_menu_wanted = Signal(object, object)
    """A Page or a Plot, and the place on the screen."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.refitting = False
        self._draft: Document | None = None
        self.history = History(document)
        self.snapshot = derive(document)
        self.view = View()
        self.engine = Engine()
        self.atoms = Atoms(self.engine)
        self.generation = 0
        """Counts the documents opened, so that a pane can tell an edit from a fresh start."""
        self._context: Context | None = None
        self._nesting: tuple[object, Nesting | Undefined | None] = None, None
        self._settling = QTimer(self)
        self._settling.setSingleShot(True)
        self._settling.timeout.connect(self.settled)

    @property
    def document(self) -> Document:
        """What is on show. During a drag or while typing, that is ahead of `history.current`."""
        return self.snapshot.document

    @property
    def latest(self) -> Document:
        """With any typing that the panes do not show yet. It is what a crash must not lose."""
        return self._draft or self.document

    @property
    def fit(self) -> Fit | None:
        return self.snapshot.fit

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
            fit, notation = self.fit, self.notation
            self._context = (
                Context.of(fit, notation, self.view.decimals) if fit else Context(notation=notation)
            )
        return self._context

    @property
    def style(self) -> NumberStyle:
        return self.context.style

    @property
    def nesting(self) -> Nesting | Undefined | None:
        """How the pinned fit and the present one lie, if there are both."""
        fits = self.fit, self.view.pinned and self.view.pinned.fit
        if self._nesting[0] != fits:
            self._nesting = fits, nesting(fits[0], fits[1]) if fits[0] and fits[1] else None
        return self._nesting[1]

    @property
    def obstacle(self) -> str:
        """Why there are no results to show, or nothing if there are."""
        hidden = "Hidden while you work it out yourself." if self.view.concealed else ""
        return self.snapshot.obstacle or hidden

    def start(self, document: Document, snapshot: Snapshot | None = None) -> None:
        """Begin afresh, with no history. `snapshot` holds work already done on this table."""
        self.history, self._draft = History(document), None
        self.generation += 1
        self.view = replace(self.view, selected=None, trial=None, pinned=None)
        if snapshot is None or snapshot.document != document:
            snapshot = derive(document, snapshot)
        self.snapshot, self._context = snapshot, None
        self._announce()

    def edit(self, change: _Edit[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> bool:
        """Commit one undo step. An edit that is refused changes nothing, and the user is told."""
        try:
            document = change(self.history.current, *args, **kwargs)
        except UserError as error:
            self.revert()
            self.noticed.emit(str(error))
            return False
        return self._move_to(document, partial(self.history.commit, document))

    def preview(self, change: _Edit[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> None:
        """Show what an edit would do, until the next `edit` or `revert`, unless that is slow."""
        deadline = monotonic() + _PREVIEW_SECONDS

        def hurry(done: int, total: int) -> None:
            if monotonic() > deadline:
                raise Cancelled

        try:
            document = change(self.history.current, *args, **kwargs)
            if document != self.document:
                with watching(hurry):
                    snapshot = derive(document, self.snapshot)
                self._show(snapshot)
            self._set_draft(None)
        except (UserError, Cancelled):
            self.keep_draft(change, *args, **kwargs)

    def keep_draft(self, change: _Edit[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> None:
        """As `preview`, but the panes stay as they are."""
        with suppress(UserError):
            self._set_draft(change(self.history.current, *args, **kwargs))

    def revert(self) -> None:
        self._set_draft(None)
        if self.document != self.history.current:
            self._move_to(self.history.current)

    def undo(self) -> None:
        self._move_to(self.history.previous, self.history.undo)

    def redo(self) -> None:
        self._move_to(self.history.next, self.history.redo)

    def set_view(self, **changes: Any) -> None:
        """Change fields of the view."""
        view = replace(self.view, **changes)
        if view != self.view:
            if view.decimals != self.view.decimals:
                self._context = None
            self.view = view
            self._announce()

    def pin(self) -> None:
        self.set_view(pinned=self.snapshot)

    def unpin(self) -> None:
        self.set_view(pinned=None)

    def select_position(self, position: int) -> None:
        assert self.fit
        self.set_view(selected=self.fit.frame.table_row(position))

    def _move_to(self, document: Document, record: Callable[[], None] | None = None) -> bool:
        """The history changes only once the fit is there, so a long refit can be cancelled."""
        if self.refitting:
            return False
        snapshot, self.refitting = self.snapshot, True
        try:
            if document != self.document:
                with watched(cast(QWidget, self.parent()), "Fitting…"):
                    snapshot = derive(document, self.snapshot)
        except Cancelled:
            # Controls that ran ahead of the edit, such as a tick box, go back.
            self._show(self.snapshot)
            return False
        finally:
            self.refitting = False
        if record:
            record()
        self._show(snapshot)
        return True

    def _set_draft(self, document: Document | None) -> None:
        if document is not self._draft:
            self._draft = document
            self.drafted.emit()

    def _show(self, snapshot: Snapshot) -> None:
        self._draft = None
        if snapshot is not self.snapshot:
            before, self.snapshot, self._context = self.fit, snapshot, None
            if not (before and self.fit and before.design.columns == self.fit.design.columns):
                self.view = replace(self.view, trial=None)
            if (self.view.selected or 0) >= self.document.table.row_count:
                self.view = replace(self.view, selected=None)
        self._announce()

    def _announce(self) -> None:
        self.changed.emit()
        self._settling.start(0)
