"""Opening and pasting with the user at hand: as a job, with questions, and a way to look again."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from qtpy.QtWidgets import QWidget

from hatmatrix.document import Document
from hatmatrix.errors import UserError, quoted
from hatmatrix.files import Ambiguous, Loaded, Pasted
from hatmatrix.files.attempts import Attempt, attempt
from hatmatrix.files.loading import Request
from hatmatrix.regression import Snapshot, derive
from hatmatrix.ui.core.commands import Command
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.messages import Button, ask, warn

_MOST_NOTICES = 6

Put = Callable[[Pasted], bool]
"""Writes cells into the document, and says whether it did."""


class _Paste(NamedTuple):
    put: Put
    result: Document


class Importer:
    """Reads files and pasted text, and remembers the last so that it can be read another way."""

    def __init__(
        self,
        workspace: Workspace,
        parent: QWidget,
        adopt: Callable[[Loaded, Snapshot | None], object],
        may_let_go: Callable[[], bool],
    ) -> None:
        self._workspace, self._parent = workspace, parent
        self._adopt, self._may_let_go = adopt, may_let_go
        self._job: Job[tuple[Attempt, Snapshot | None]] | None = None
        self._last: Request | None = None
        self._last_paste: _Paste | None = None
        self._generation = -1

    def review_command(self) -> Command:
        return Command("Review what was read…", self._review, enabled=self._can_review)

    def open(self, request: Request, opened: Callable[[], object] | None = None) -> None:
        """The user must have agreed to let go of the present work."""

        def finish(tried: Attempt, snapshot: Snapshot | None) -> None:
            assert isinstance(tried.outcome, Loaded)
            if opened:
                opened()
            self._adopt(tried.outcome, snapshot)

        self._read(request, finish)

    def paste(self, request: Request, put: Put) -> None:
        def finish(tried: Attempt, _: Snapshot | None) -> None:
            assert isinstance(tried.outcome, Pasted)
            before = self._workspace.history.current
            if put(tried.outcome) and (after := self._workspace.history.current) is not before:
                self._tell(tried.request, tried.outcome.notices, _Paste(put, after))

        self._read(request, finish)

    def tell_about(self, loaded: Loaded) -> None:
        """Call this once a document is on show."""
        taken = [f"Took {loaded.response_taken} as the response."] if loaded.response_taken else []
        self._tell(loaded.request, (*taken, *loaded.notices), None)

    def _tell(
        self, request: Request | None, notices: tuple[str, ...], paste: _Paste | None
    ) -> None:
        if notices or not paste:
            self._last, self._last_paste = request, paste
            self._generation = self._workspace.generation
        lines = list(notices)
        if len(lines) > _MOST_NOTICES:
            lines[_MOST_NOTICES - 1 :] = [
                f"There are {len(lines) - _MOST_NOTICES + 1} more notices."
            ]
        if lines and request:
            self._workspace.offered.emit("\n".join(lines), Command("Review…", self._review))
        elif lines:
            self._workspace.noticed.emit("\n".join(lines))

    def _read(self, request: Request, finish: Callable[[Attempt, Snapshot | None], None]) -> None:
        source, jobs = request.source, self._workspace.jobs
        jobs.drop(self._job)
        self._job = Job(
            title="Pasting…" if isinstance(source, str) else f"Opening {quoted(source.name)}…",
            work=partial(_read_and_fit, request),
            done=lambda outcome: self._follow_up(*outcome, finish),
            yields_to_edits=True,
        )
        jobs.start(self._job)

    def _follow_up(
        self,
        tried: Attempt,
        snapshot: Snapshot | None,
        finish: Callable[[Attempt, Snapshot | None], None],
    ) -> None:
        self._job = None
        again = partial(self._read, finish=finish)
        if tried.question:
            self._show_dialog(tried.request, tried.question, again)
        elif not isinstance(tried.outcome, UserError):
            finish(tried, snapshot)
        elif self._wants_to_mend(tried):
            self._show_dialog(tried.request, None, again)

    def _wants_to_mend(self, tried: Attempt) -> bool:
        """Tells of the refusal. Where there are cells to show, another choice may get past it."""
        reason = str(tried.outcome)
        if tried.context.pasted:
            self._workspace.noticed.emit(reason)
        elif not any(tried.context.source.rows):
            warn(self._parent, reason)
        else:
            buttons = {Button.Open: "&Choose the cells…", Button.Ok: "OK"}
            return ask(self._parent, reason, "", buttons, default=Button.Ok) == Button.Open
        return False

    def _show_dialog(
        self, request: Request, question: Ambiguous | None, then: Callable[[Request], object]
    ) -> None:
        from hatmatrix.ui.importing.review import ReviewDialog

        dialog = ReviewDialog(self._parent, self._workspace, request, question)
        dialog.chosen.connect(then)
        dialog.open()

    def _can_review(self) -> bool:
        """A paste can be made again only while it is the last edit."""
        paste, workspace = self._last_paste, self._workspace
        is_current = paste is None or paste.result is workspace.history.current
        return bool(self._last) and self._generation == workspace.generation and is_current

    def _review(self) -> None:
        self._workspace.finish_typing()
        if self._last and self._can_review():
            self._show_dialog(self._last, None, self._read_again)
        else:
            self._workspace.noticed.emit("The data has changed since it was read.")

    def _read_again(self, request: Request) -> None:
        if request == self._last:
            return
        if self._last_paste:
            self._workspace.undo()
            self.paste(request, self._last_paste.put)
        elif self._may_let_go():
            self.open(request)


def _read_and_fit(request: Request) -> tuple[Attempt, Snapshot | None]:
    tried = attempt(request)
    if isinstance(tried.outcome, Loaded) and not tried.question:
        return tried, derive(tried.outcome.document)
    return tried, None
