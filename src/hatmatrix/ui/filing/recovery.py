"""Copies of unsaved work, which only a window that stops without closing leaves behind.

Every copy has a folder and a lock of its own. The lock names its process, which settles whether a
window on this computer has gone. A window on another computer shows that it lives by touching a
file, and, where the shared drive passes locks on, by holding the lock at the level of the system.
"""

import json
import os
import platform
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from qtpy.QtCore import QLockFile

from hatmatrix import limits
from hatmatrix.document import Document
from hatmatrix.document.table import BLOCK_ROWS
from hatmatrix.errors import UserError
from hatmatrix.files import SUFFIX, write_bytes
from hatmatrix.files.recent import state_folder
from hatmatrix.files.saved import decode, encode, encode_rows
from hatmatrix.ui.filing.work import Origin, Work

HEARTBEAT_MS = 1000
WATCH_MS = 4000
"""How long another computer's copy is watched for a heartbeat."""

_LONG_SILENCE = 300
"""Seconds after which a copy needs no watching. Two computers' clocks differ by less."""


class SafeCopy:
    """The copy on disk of one piece of work."""

    def __init__(self, name: str = "") -> None:
        self.name = name or os.urandom(8).hex()
        self._folder = _home() / self.name
        self._work, self._origin = self._folder / f"work{SUFFIX}", self._folder / "origin"
        self._alive = self._folder / "alive"
        self._lock = QLockFile(f"{self._folder}.lock")
        self._lock.setStaleLockTime(0)
        self._written: Document | None = None
        self._facts: dict[str, object] = {}
        # An edit changes one block, and only that one is encoded again.
        self._encode_block = lru_cache(2 * limits.ROWS // BLOCK_ROWS)(encode_rows)

    def write(self, work: Work) -> None:
        """Raises UserError or OSError."""
        _home().mkdir(0o700, parents=True, exist_ok=True)
        if not (self._lock.isLocked() or self._lock.tryLock(0)):
            raise PermissionError
        if not self._work.exists():
            self._written, self._facts = None, {}
        self._folder.mkdir(0o700, exist_ok=True)
        self._alive.touch()
        facts: dict[str, object] = {"computer": platform.node(), "typed": dict(work.typed)}
        if work.origin:
            facts |= {"path": str(work.origin.path), "digest": work.origin.digest}
        # In this order, a crash halfway never pairs older work with the digest of a newer file.
        if work.document is not self._written:
            write_bytes(self._work, encode(work.document, self._encode_block))
            self._written = work.document
        if facts != self._facts:
            write_bytes(self._origin, json.dumps(facts).encode())
            self._facts = facts

    def release(self) -> None:
        """Leave the copy to be offered another time."""
        self._lock.unlock()

    def discard(self) -> None:
        if self._lock.isLocked():
            shutil.rmtree(self._folder, ignore_errors=True)
            self._encode_block.cache_clear()
            self.release()

    def last_heartbeat(self) -> float:
        try:
            # A network drive answers from its cache, unless the file is opened.
            with self._alive.open("rb") as file:
                return os.fstat(file.fileno()).st_mtime
        except OSError:
            return 0

    def take(self, is_silent: bool) -> bool:
        """Lock it, if its window has gone. Qt never breaks a lock that the system still holds."""
        self._lock.setStaleLockTime(1 if is_silent else 0)
        return self._lock.tryLock(0)

    def read(self) -> "Abandoned | None":
        """None, and the lock is let go, if there is nothing here that can be offered."""
        try:
            work = Work(decode(self._work.read_bytes(), self.name), saved=None)
            when, computer = self._work.stat().st_mtime, ""
        except FileNotFoundError:
            self.discard()
            return None
        except (OSError, UserError):
            # A newer version may be able to read it.
            self.release()
            return None
        # Without these facts the work is still offered, and Save asks where to put it.
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            facts = json.loads(self._origin.read_bytes())
            when, computer = max(when, self._origin.stat().st_mtime), str(facts["computer"])
            work.typed = {name: str(text) for name, text in facts["typed"].items()}
            work.origin = Origin(Path(facts["path"]), facts["digest"])
        return Abandoned(self, work, when, computer)


@dataclass(frozen=True)
class Abandoned:
    """Work whose window has gone. Its copy is locked until it is released or discarded."""

    copy: SafeCopy
    work: Work
    when: float
    computer: str


class AbandonedSearch:
    """Finds abandoned work. If any copy is in doubt, look again after WATCH_MS."""

    def __init__(self) -> None:
        self.in_doubt: dict[str, float] = {}
        """The last heartbeat of each copy that is locked."""

    def first_look(self) -> Iterator[Abandoned]:
        names = {path.name.partition(".")[0] for path in _home().glob("[!.]*")}
        for copy in sorted(map(SafeCopy, names), key=SafeCopy.last_heartbeat, reverse=True):
            heartbeat = copy.last_heartbeat()
            if not copy.take(is_silent=0 < heartbeat < time.time() - _LONG_SILENCE):
                self.in_doubt[copy.name] = copy.last_heartbeat()
            elif found := copy.read():
                yield found

    def second_look(self) -> Iterator[Abandoned]:
        for name, heartbeat in self.in_doubt.items():
            copy = SafeCopy(name)
            is_silent = copy.last_heartbeat() == heartbeat
            if is_silent and copy.take(is_silent) and (found := copy.read()):
                yield found


def _home() -> Path:
    return state_folder() / "unsaved"
