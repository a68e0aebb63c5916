"""Asks where to write a file, for Save as and for every export."""

import re
from collections.abc import Callable
from pathlib import Path

from qtpy.QtWidgets import QFileDialog, QWidget

from hatmatrix.errors import quoted
from hatmatrix.ui.widgets.messages import Button, ask


def file_stem(title: str) -> str:
    """A title as a name that every system accepts."""
    return " ".join(re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", title).split())[:80] or "Untitled"


def choose_destination(
    parent: QWidget,
    title: str,
    suggestion: Path,
    kind: str,
    objection: Callable[[Path], str] | None = None,
) -> Path | None:
    """A path with the suggestion's suffix that may be written, or None.

    `objection` says what would be lost at a path, where that is more than an earlier export.
    """
    suffix = suggestion.suffix
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(suggestion), f"{kind} (*{suffix})")
    if not chosen:
        return None
    as_typed = chosen.lower().endswith(suffix.lower())
    path = Path(chosen if as_typed else chosen + suffix)
    fact = objection(path) if objection else ""
    # The dialog has asked about the name that was typed, and not about one with a suffix added.
    if not fact and not as_typed and path.exists():
        fact = f"{quoted(path.name)} already exists."
    return path if not fact or may_replace(parent, fact) else None


def may_replace(parent: QWidget, fact: str, question: str = "Replace it?") -> bool:
    buttons = {Button.Yes: "&Replace", Button.Cancel: "Cancel"}
    return ask(parent, fact, question, buttons, default=Button.Cancel) == Button.Yes
