"""The one way through: every edit becomes a document, then a snapshot, then one signal."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, ParamSpec

from qtpy.QtCore import QObject, QTimer, Signal

from hatmatrix.document import Document, History
from hatmatrix.errors import UserError
from hatmatrix.notation import Notation, NumberStyle
from hatmatrix.regression import Fit, Matrix, Snapshot, Undefined, derive
from hatmatrix.regression.comparison import Nesting, nesting
from hatmatrix.typeset import Context, Engine
from hatmatrix.ui.paper.atoms import Atoms
from hatmatrix.ui.theme import Theme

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
    theme: Theme = field(default_factory=Theme)


class Workspace(QObject):
    changed = Signal()
    settled = Signal()
    noticed = Signal(str)
    context_menu_wanted = Signal(object, object)
    """A Page or a Plot, and the place on the screen."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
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
        """Begin afresh, with no history. `snapshot` is the document's, if it is already derived."""
        self.history = History(document)
        self.generation += 1
        self.view = replace(self.view, selected=None, trial=None, pinned=None)
        self.snapshot, self._context = snapshot or derive(document), None
        self._announce()

    def edit(self, change: _Edit[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> bool:
        """Commit one undo step. An edit that is refused changes nothing, and the user is told."""
        try:
            self.history.commit(change(self.history.current, *args, **kwargs))
        except UserError as error:
            self.revert()
            self.noticed.emit(str(error))
            return False
        self._show(self.history.current)
        return True

    def preview(self, change: _Edit[_P], /, *args: _P.args, **kwargs: _P.kwargs) -> None:
        """Show what an edit would do, until the next `edit` or `revert`."""
        try:
            document = change(self.history.current, *args, **kwargs)
        except UserError:
            return
        if document != self.document:
            self._show(document)

    def revert(self) -> None:
        if self.document is not self.history.current:
            self._show(self.history.current)

    def undo(self) -> None:
        self.history.undo()
        self._show(self.history.current)

    def redo(self) -> None:
        self.history.redo()
        self._show(self.history.current)

    def look(self, **changes: Any) -> None:
        """Change fields of the view."""
        view = replace(self.view, **changes)
        if view != self.view:
            if view.decimals != self.view.decimals:
                self._context = None
            self.view = view
            self._announce()

    def pin(self) -> None:
        self.look(pinned=self.snapshot)

    def unpin(self) -> None:
        self.look(pinned=None)

    def select_position(self, position: int) -> None:
        assert self.fit
        self.look(selected=self.fit.frame.table_row(position))

    def _show(self, document: Document) -> None:
        if document != self.document:
            before, self.snapshot, self._context = self.fit, derive(document, self.snapshot), None
            if not (before and self.fit and before.design.columns == self.fit.design.columns):
                self.view = replace(self.view, trial=None)
            if self.view.selected is not None and self.view.selected >= document.table.row_count:
                self.view = replace(self.view, selected=None)
        self._announce()

    def _announce(self) -> None:
        self.changed.emit()
        self._settling.start(0)
