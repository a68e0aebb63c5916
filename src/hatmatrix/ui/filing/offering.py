"""Offers back the work of windows that stopped without closing."""

import platform
from collections.abc import Callable, Iterable

from qtpy.QtCore import QDateTime, QLocale, QObject, QTimer
from qtpy.QtWidgets import QWidget

from hatmatrix.errors import quoted
from hatmatrix.notation import counted
from hatmatrix.ui.filing import recovery
from hatmatrix.ui.filing.recovery import Abandoned, AbandonedSearch
from hatmatrix.ui.widgets.messages import Button, ask


class RecoveryOffers(QObject):
    """Asks about each piece of abandoned work, and hands those that are wanted to `restore`."""

    def __init__(self, window: QWidget, restore: Callable[[Abandoned], None]) -> None:
        super().__init__(window)
        self._window, self._restore = window, restore
        self._search = AbandonedSearch()
        self._watch = QTimer(self)
        self._watch.setSingleShot(True)
        self._watch.timeout.connect(self._look_again)

    def start(self) -> None:
        self._offer(self._search.first_look())
        if self._search.in_doubt:
            self._watch.start(recovery.WATCH_MS)

    def _look_again(self) -> None:
        if self._window.isVisible():
            self._offer(self._search.second_look())

    def _offer(self, found: Iterable[Abandoned]) -> None:
        for abandoned in found:
            # It may be someone else's, so no stray key opens it or throws it away.
            answer = ask(
                self._window,
                f"Hat Matrix stopped before {quoted(abandoned.work.name)} was saved.",
                _description(abandoned),
                {Button.Yes: "Restore", Button.Discard: "Discard", Button.Cancel: "Ask next time"},
                default=Button.Cancel,
            )
            if answer == Button.Yes:
                self._restore(abandoned)
            elif answer == Button.Discard:
                abandoned.copy.discard()
            else:
                abandoned.copy.release()


def _description(abandoned: Abandoned) -> str:
    document, origin = abandoned.work.document, abandoned.work.origin
    contents = [f"the model {quoted(document.formula)}", counted(document.table.row_count, "row")]
    if document.answers:
        contents.append(counted(len(document.answers), "answer"))
    moment = QDateTime.fromSecsSinceEpoch(int(abandoned.when))
    when = QLocale(QLocale.Language.English).toString(moment, "dddd d MMMM yyyy 'at' HH:mm")
    if abandoned.computer not in ("", platform.node()):
        when += f", on the computer {quoted(abandoned.computer)}"
    lines = [f"It has {', '.join(contents[:-1])} and {contents[-1]}.", f"Last changed: {when}."]
    if origin:
        lines.append(f"Its file: {origin.path}")
        if origin.has_changed:
            lines.append("That file has been saved again since, so it may be newer than this work.")
    return "\n".join([*lines, "", "If others use this account, the work may be theirs."])
