"""A set of files in one folder, which a later set replaces only if nobody has touched it.

Each PDF of a set lists a digest of every file of that set, in comment lines. So the folder needs no
extra file, and a key that was annotated counts as changed, as does a problem that was answered.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from hatmatrix.errors import UserError
from hatmatrix.export.destination import WouldReplace, write_together
from hatmatrix.files.disk import read_bytes
from hatmatrix.progress import paced

_LISTING = b"%hatmatrix-set "
_LISTED = re.compile(re.escape(_LISTING) + rb"([0-9a-f]{32})\n")


class FileSet:
    """The place for a set. `is_member` says which names in the folder a set might use.

    In a set of many PDFs, each lists only itself: `lists_all` is false.
    """

    def __init__(
        self, folder: Path, is_member: Callable[[str], object], force: bool, lists_all: bool = True
    ) -> None:
        self._lists_all = lists_all
        self._folder = folder
        self._is_member = is_member
        self._force = force

    def check(self, names: Iterable[str]) -> list[str]:
        """Raises WouldReplace if these names are not free. Gives the untouched files of a set."""
        paths = sorted(p for p in self._folder.glob("*") if self._is_member(p.name) and p.is_file())
        contents = {path.name: _content(path) for path in paced(paths)}
        known = {digest for data in contents.values() for digest in _LISTED.findall(data)}
        ours = [name for name, data in contents.items() if _digest(data) in known]
        # The disk is asked, because on some Key.pdf and key.pdf are one file.
        others = [self._folder / name for name in sorted(set(names) - set(ours))]
        if not self._force and (in_the_way := [path for path in others if path.is_file()]):
            raise WouldReplace(in_the_way, "in that folder may hold someone’s work")
        return ours

    def write(self, files: Mapping[str, bytes]) -> None:
        """All of the files or none. What is left of an earlier set goes, if it is untouched."""
        lines = {name: _LISTING + _digest(data) + b"\n" for name, data in files.items()}
        whole = b"".join(lines.values())
        sealed = {
            name: _with_comments(data, whole if self._lists_all else lines[name])
            for name, data in files.items()
            if name.endswith(".pdf")
        }
        leftovers = dict.fromkeys(name for name in self.check(files) if name not in files)
        write_together(self._folder, {**files, **sealed, **leftovers})


def _content(path: Path) -> bytes:
    try:
        return read_bytes(path)
    except UserError:
        return b""


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(_LISTED.sub(b"", data)).hexdigest()[:32].encode()


def _with_comments(pdf: bytes, comments: bytes) -> bytes:
    """They go after everything whose offset the file records."""
    body, keyword, end = pdf.rpartition(b"startxref")
    return body + comments + keyword + end
