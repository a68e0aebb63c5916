"""Whole files in and out. Every failure is a UserError that names the file."""

import errno
import glob
import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from hatmatrix import limits
from hatmatrix.errors import UserError, quoted

StrPath = str | os.PathLike[str]

_REASONS = {
    errno.ENOSPC: "The disk is full.",
    errno.EROFS: "The disk is read-only.",
    errno.EISDIR: "It is a folder.",
}

SUFFIX = ".hatmatrix"
PROGRESS_SUFFIX = ".hatprogress"


def check_length(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise UserError(f"A file can have at most {limits.FILE_BYTES // 10**6} MB.")


def read_bytes(path: Path) -> bytes:
    if "\0" in str(path):
        raise UserError("The file cannot be opened, because its name is not valid.")
    try:
        check_length(path.stat().st_size)
        with path.open("rb") as file:
            # A pipe reports no size.
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        reason = _reason(error, "There is no such file.", "You are not allowed to read it.")
        raise UserError(f"{quoted(path.name or str(path))} cannot be opened. {reason}") from None
    check_length(len(data))
    return data


def write_bytes(path: StrPath, data: bytes) -> None:
    """Atomic: whatever happens, the file holds either all of its old content or all of `data`."""
    try:
        _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        denied = "The file or its folder is read-only, or another program has it open."
        reason = _reason(error, "Its folder does not exist.", denied)
        raise UserError(f"{quoted(Path(path).name)} could not be saved. {reason}") from None


def _replace(path: Path, data: bytes) -> None:
    old = path.stat() if path.exists() else None
    if old and not stat.S_ISREG(old.st_mode):
        # A device or a pipe must not be renamed over.
        path.write_bytes(data)
        return
    if old and not (old.st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise PermissionError
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if old:
                # Some drives, such as memory sticks, keep no permissions.
                with suppress(OSError):
                    draft.chmod(stat.S_IMODE(old.st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    _remove_abandoned_drafts(path)


def _remove_abandoned_drafts(path: Path) -> None:
    """A program that is killed while it saves leaves its draft behind."""
    with suppress(OSError):
        for draft in path.parent.glob(f".{glob.escape(path.name[:40])}.{'[0-9a-f]' * 8}.tmp"):
            if time.time() - draft.stat().st_mtime > 60:
                draft.unlink()


def _reason(error: OSError, missing: str, denied: str) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return missing
    if isinstance(error, PermissionError):
        return denied
    return _REASONS.get(error.errno or 0, f"{error.strerror or error}.")
