"""A file name for each id, which is safe on every system and is nobody else's."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping

_LONGEST = 60
"""In bytes. Windows allows a whole path 260 characters."""

_UNSAFE = re.compile(r"[^\w .,@+#=()'-]|^[ .-]+|[ .]+$")
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)")


def file_stems(ids: Iterable[str], given: Mapping[str, str]) -> dict[str, str]:
    """Those already `given`, and one for each other id: the id itself, wherever it can be."""
    stems = dict(given)
    taken = set(map(_as_disks_compare, stems.values()))
    new = [student_id for student_id in ids if student_id not in stems]
    for student_id in sorted(new, key=lambda each: _cleaned(each) != each):
        stem, digest = _cleaned(student_id), student_id.encode(errors="replace")
        is_free = stem == student_id and _as_disks_compare(stem) not in taken
        while not is_free:
            digest = hashlib.sha256(digest).digest()
            stem = f"{_cleaned(student_id)}-{digest.hex()[:6]}"
            is_free = _as_disks_compare(stem) not in taken
        stems[student_id] = stem
        taken.add(_as_disks_compare(stem))
    return stems


def is_stem(text: str) -> bool:
    """Whether `file_stems` could have given it."""
    return bool(text) and not _UNSAFE.search(text) and not _DEVICE.match(text)


def _cleaned(student_id: str) -> str:
    short = student_id.encode(errors="replace")[:_LONGEST].decode(errors="ignore")
    safe = _UNSAFE.sub("_", short)
    return f"_{safe}" if _DEVICE.match(safe) else safe


def _as_disks_compare(stem: str) -> str:
    return unicodedata.normalize("NFKD", stem).upper().casefold()
