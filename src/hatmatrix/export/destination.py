"""Where exports go: what they may replace, and writing several files or none."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from hatmatrix.errors import UserError, quoted
from hatmatrix.files import SUFFIX
from hatmatrix.files.disk import StrPath, read_bytes, write_bytes
from hatmatrix.notation import listed
from hatmatrix.progress import paced

_DOCUMENT_MARK = re.compile(rb'"format"\s*:\s*"hatmatrix"')


class WouldReplace(UserError):
    """Files that may hold someone's work are in the way, and nothing has been written."""

    def __init__(self, paths: Sequence[Path], what: str) -> None:
        self.paths = paths
        self.fact = f"{listed([quoted(path.name) for path in paths], most=4)} {what}."
        """The message without the advice, which differs in the window."""
        them = "it" if len(paths) == 1 else "them"
        super().__init__(
            f"{self.fact} Nothing was written. Write somewhere else, or add --force to replace "
            f"{them}."
        )


def same_file(path: StrPath, other: StrPath) -> bool:
    """Under any of its names, links included."""
    try:
        return Path(path).samefile(other)
    except (OSError, ValueError):
        return False


def spare_document(path: Path) -> None:
    """Raises WouldReplace if a saved document is there, whatever it is called."""
    try:
        if not path.is_file() or not path.stat().st_size:
            return
        with path.open("rb") as file:
            start = file.read(65536)
    except (OSError, ValueError):
        start = b""
        if not os.path.lexists(path):
            return
    is_marked = b"{" in start[:100] and _DOCUMENT_MARK.search(start)
    if is_marked or path.resolve().suffix.lower() == SUFFIX:
        raise WouldReplace([path], "is a Hat Matrix document, which may hold someone’s work")


def write_together(folder: Path, files: Mapping[str, bytes | None]) -> None:
    """None removes a file. If one change fails or is cancelled, those before it are undone."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        present = [name for name in files if (folder / name).is_file()]
    except OSError as error:
        raise UserError(
            f"{quoted(folder.name)} cannot be used as a folder. {error.strerror}."
        ) from None
    before = {name: read_bytes(folder / name) for name in present}
    changed = []
    try:
        for name in paced(list(files)):
            changed.append(name)
            _put(folder / name, files[name])
    except BaseException:
        for name in changed:
            with suppress(UserError):
                _put(folder / name, before.get(name))
        raise


def _put(path: Path, data: bytes | None) -> None:
    if data is not None:
        write_bytes(path, data)
        return
    try:
        path.unlink()
    except OSError as error:
        raise UserError(f"{quoted(path.name)} could not be removed. {error.strerror}.") from None
