"""A copy of each window's unsaved work, which only a crash leaves behind.

Every copy has a folder and a lock of its own. A lock that can be taken has lost its window.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from qtpy.QtCore import QLockFile

from hatmatrix import limits
from hatmatrix.document import Document
from hatmatrix.document.table import BLOCK_ROWS
from hatmatrix.errors import UserError
from hatmatrix.files import SUFFIX, Loaded, write_bytes
from hatmatrix.files.recent import state_folder
from hatmatrix.files.saved import decode, encode, encode_rows


class SafeCopy:
    def __init__(self, name: str = "") -> None:
        self._folder = _home() / (name or os.urandom(8).hex())
        self._work, self._origin = self._folder / f"work{SUFFIX}", self._folder / "origin"
        self._lock = QLockFile(f"{self._folder}.lock")
        self._lock.setStaleLockTime(0)
        self._path: Path | None = None
        # An edit changes one block, and only that one is encoded again.
        self._encode_block = lru_cache(2 * limits.ROWS // BLOCK_ROWS)(encode_rows)

    @classmethod
    def abandoned(cls) -> Iterator[tuple["SafeCopy", Loaded]]:
        """The copies whose windows have gone, each locked while it is looked at."""
        for name in sorted({path.name.partition(".")[0] for path in _home().glob("[!.]*")}):
            copy = cls(name)
            if not copy._lock.tryLock(0):
                continue
            try:
                document = decode(copy._work.read_bytes(), name)
            except FileNotFoundError:
                copy.discard()
            except (OSError, UserError):
                # A newer version may be able to read it.
                copy.release()
            else:
                with suppress(OSError):
                    copy._path = Path(os.fsdecode(copy._origin.read_bytes()))
                yield copy, Loaded(document, copy._path)

    def write(self, document: Document, path: Path | None) -> None:
        """`path` is where Save would write. Raises UserError or OSError."""
        _home().mkdir(0o700, parents=True, exist_ok=True)
        if not (self._lock.isLocked() or self._lock.tryLock(0)):
            raise PermissionError
        self._folder.mkdir(0o700, exist_ok=True)
        # The work must never be paired with the path of another document.
        if path != self._path:
            self._origin.unlink(missing_ok=True)
            self._path = None
        write_bytes(self._work, encode(document, self._encode_block))
        if path and path != self._path:
            write_bytes(self._origin, os.fsencode(path))
            self._path = path

    def release(self) -> None:
        """Leave the copy to be offered another time."""
        self._lock.unlock()

    def discard(self) -> None:
        if self._lock.isLocked():
            shutil.rmtree(self._folder, ignore_errors=True)
            self._path = None
            self._encode_block.cache_clear()
            self.release()


def _home() -> Path:
    return state_folder() / "unsaved"
