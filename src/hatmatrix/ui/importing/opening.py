"""Reading a file or the clipboard with the user at hand: progress, questions and Cancel."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from qtpy.QtWidgets import QWidget

from hatmatrix.errors import quoted
from hatmatrix.files import Ambiguous, Loaded, Options, Pasted, load, read_clipboard
from hatmatrix.regression import Snapshot, derive
from hatmatrix.ui.core.progress import Progress, watched
from hatmatrix.ui.importing.preview import settle

_SLOW_WORKBOOK_BYTES = 1_500_000


def read_file(
    parent: QWidget, path: Path, formula: str | None = None, options: Options | None = None
) -> tuple[Loaded, Snapshot]:
    """The file and its first fit. Raises UserError or Cancelled."""
    read = partial(_load, path, formula)
    options = options or Options()
    while True:
        try:
            with watched(parent, f"Opening {quoted(path.name)}…") as progress:
                loaded = read(options, progress)
                return loaded, derive(loaded.document)
        except Ambiguous as ambiguity:
            options = settle(parent, ambiguity, options, read)


def read_pasted(parent: QWidget, text: str) -> Pasted:
    """Raises UserError or Cancelled."""
    read = partial(_paste, text)
    options = Options()
    while True:
        try:
            with watched(parent, "Pasting…") as progress:
                return read(options, progress)
        except Ambiguous as ambiguity:
            options = settle(parent, ambiguity, options, read)


def _load(path: Path, formula: str | None, options: Options, progress: Progress) -> Loaded:
    # A sheet is unpacked in one long call, so the dialog has to be there beforehand.
    with suppress(OSError):
        is_workbook = path.suffix.lower().startswith((".xls", ".ods"))
        if is_workbook and path.stat().st_size > _SLOW_WORKBOOK_BYTES:
            progress.show()
    return load(path, formula, options)


def _paste(text: str, options: Options, progress: Progress) -> Pasted:
    return read_clipboard(text, options)
