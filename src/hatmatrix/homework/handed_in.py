"""Every file in a folder or a zip, and in the zips inside. Nothing is unpacked onto the disk."""

import io
import os
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from hatmatrix import limits
from hatmatrix.errors import UserError, quoted
from hatmatrix.progress import checkpoint

_SYSTEM_FILES = (".ds_store", "thumbs.db", "desktop.ini")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
"""zipfile raises all of the general ones for damaged archives."""

_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""With bzip2 or LZMA, zipfile unpacks all that it is given, whatever size was declared."""

_ALWAYS_UNPACKED = 1_000_000
_PIECE = 2_000_000
_NOT_A_DOCUMENT = "It is not a Hat Matrix document."


@dataclass(frozen=True)
class HandedIn:
    """One file, with its content if it may be a document, and otherwise with why not."""

    name: str
    """Its path from the top, through any zips."""

    content: bytes = b""
    fault: str = ""
    modified: float = 0


class _TooMany(UserError):
    """Ends the whole search, where any other fault is one file's."""


class _Overrun(Exception):
    """A zip has unpacked to too much, counting the zips inside it. `level` says which zip."""

    def __init__(self, level: int) -> None:
        self.level = level


class Collector:
    """One search, with its count of files and of unpacked bytes."""

    def __init__(self, most_bytes: int, skipped: Path) -> None:
        """`most_bytes` is for one document. Nothing is taken from the folder `skipped`."""
        self._most_bytes, self._skipped = most_bytes, skipped.resolve()
        self._files = self._unpacked = 0
        self._ceilings: list[int] = []
        """For each zip that is open, outermost first, what `_unpacked` may reach."""

    def files_in(self, source: Path) -> Iterator[HandedIn]:
        """`source` may also be one document."""
        if source.is_dir():
            yield from self._in_folder(source)
        elif not source.is_file():
            raise UserError(f"There is no folder or zip called {quoted(source.name)}.")
        elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
            try:
                yield from self._in_zip(source, "", 1)
            except UserError as error:
                raise UserError(f"{quoted(source.name)} cannot be marked. {error}") from None
        else:
            yield from self._on_disk(source, source.name)

    def _in_folder(self, folder: Path) -> Iterator[HandedIn]:
        faults: list[OSError] = []
        for parent, folders, files in os.walk(folder, onerror=faults.append):
            links = [name for name in folders if Path(parent, name).is_symlink()]
            folders[:] = sorted(n for n in folders if Path(parent, n).resolve() != self._skipped)
            self._count(len(files))
            for path in (Path(parent, name) for name in sorted(files + links)):
                if not _is_litter(name := path.relative_to(folder).as_posix()):
                    yield from self._on_disk(path, name)
        for fault in faults:
            yield HandedIn(Path(fault.filename).relative_to(folder).as_posix(), fault=_why(fault))

    def _on_disk(self, path: Path, name: str) -> Iterator[HandedIn]:
        checkpoint()
        try:
            if not path.is_file():
                raise UserError("It is a link or a device, and not a file.")
            if _is_zip(name):
                inside = self._in_zip(path, f"{name}/", 1)
                yield from self._bounded(inside, path.stat().st_size)
            else:
                status = path.stat()
                content = self._document(lambda: path.open("rb"), status.st_size)
                yield HandedIn(name, content, modified=status.st_mtime)
        except _TooMany:
            raise
        except (UserError, OSError) as error:
            yield HandedIn(name, fault=_why(error))

    def _in_zip(self, file: Path | IO[bytes], prefix: str, depth: int) -> Iterator[HandedIn]:
        try:
            archive = zipfile.ZipFile(file)
        except _ZIP_FAULTS:
            raise UserError("It is damaged, or is not a zip.") from None
        with archive:
            entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
            if depth > 1 and len(entries) > limits.FILES_IN_A_STUDENTS_ZIP:
                most = limits.FILES_IN_A_STUDENTS_ZIP
                raise UserError(f"A zip inside another can have at most {most:,} files.")
            self._count(len(entries))
            for entry in entries:
                checkpoint()
                name = prefix + entry.filename.replace("\\", "/")
                try:
                    if not _is_litter(name):
                        yield from self._in_entry(archive, entry, name, depth)
                except _TooMany:
                    raise
                except UserError as error:
                    yield HandedIn(name, fault=str(error))

    def _in_entry(
        self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, depth: int
    ) -> Iterator[HandedIn]:
        if entry.flag_bits & 1:
            raise UserError("It has a password.")
        if entry.compress_type not in _BOUNDED_METHODS:
            raise UserError(
                "It is packed by an unusual method. Unpack the zip, and mark the folder."
            )
        if entry.file_size > max(_ALWAYS_UNPACKED, limits.PACKING * entry.compress_size):
            raise UserError(
                f"A file in a zip can unpack to at most {limits.PACKING} times its size."
            )
        opener = partial(archive.open, entry)
        if not _is_zip(name):
            modified = time.mktime((*entry.date_time, 0, 0, -1))
            yield HandedIn(name, self._document(opener, entry.file_size), modified=modified)
            return
        if depth == limits.ZIP_DEPTH:
            raise UserError(f"Zips can be at most {limits.ZIP_DEPTH} deep.")
        if entry.file_size > limits.FILE_BYTES:
            raise UserError(
                f"A zip inside another can have at most {limits.FILE_BYTES // 10**6} MB."
            )
        inside = self._in_zip(
            io.BytesIO(self._read(opener, entry.file_size)), f"{name}/", depth + 1
        )
        yield from self._bounded(inside, entry.compress_size)

    def _bounded(self, files: Iterator[HandedIn], packed: int) -> Iterator[HandedIn]:
        """So that one student's zip of zips costs little time, and nobody else's marks."""
        level = len(self._ceilings)
        self._ceilings.append(self._unpacked + max(self._most_bytes, limits.PACKING * packed))
        try:
            yield from files
        except _Overrun as overrun:
            if overrun.level != level:
                raise
            raise UserError(
                f"A zip can unpack to at most {limits.PACKING} times its size."
            ) from None
        finally:
            self._ceilings.pop()

    def _document(self, opener: Callable[[], IO[bytes]], size: int) -> bytes:
        """It is known by how it begins, whatever it is called."""
        if not size:
            raise UserError("It is empty.")
        start = self._read(opener, min(size, 200)).lstrip(b"\0\xef\xbb\xbf\xff\xfe \t\r\n")
        if start and not start.startswith(b"{"):
            raise UserError(_NOT_A_DOCUMENT)
        if size > self._most_bytes:
            most = self._most_bytes // 10**6
            raise UserError(f"A document of this assignment can have at most {most} MB.")
        return self._read(opener, size)

    def _read(self, opener: Callable[[], IO[bytes]], size: int) -> bytes:
        self._unpacked += size
        for level, ceiling in enumerate(self._ceilings):
            if self._unpacked > ceiling:
                raise _Overrun(level)
        if self._unpacked > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // 10**6
            raise _TooMany(f"The documents and zips handed in can have at most {most:,} MB in all.")
        content = io.BytesIO()
        try:
            with opener() as file:
                while piece := file.read(min(_PIECE, size - content.tell())):
                    content.write(piece)
                    checkpoint()
        except PermissionError as error:
            raise UserError(_why(error)) from None
        except _ZIP_FAULTS:
            raise UserError("It is damaged.") from None
        return content.getvalue()

    def _count(self, files: int) -> None:
        self._files += files
        if self._files > limits.HANDED_IN_FILES:
            raise _TooMany(f"At most {limits.HANDED_IN_FILES:,} files can be marked at once.")


def _is_zip(name: str) -> bool:
    """By its name, since a Word file is a zip too."""
    return name.lower().endswith(".zip")


def _is_litter(name: str) -> bool:
    """What a Mac or Windows leaves in a folder, which nobody handed in."""
    *folders, file = name.split("/")
    return "__MACOSX" in folders or file.startswith("._") or file.lower() in _SYSTEM_FILES


def _why(error: Exception) -> str:
    return f"It cannot be opened. {error.strerror}." if isinstance(error, OSError) else str(error)
