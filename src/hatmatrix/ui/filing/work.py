"""One piece of work in a window, whether it is on show or set aside."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from hatmatrix import practice
from hatmatrix.document import Document


@dataclass(frozen=True)
class Origin:
    """The file that Save writes to, as it was when the work was last read from it or saved."""

    path: Path
    digest: str | None

    @classmethod
    def of(cls, path: Path) -> "Origin":
        return cls(path.absolute(), _digest(path))

    @property
    def has_changed(self) -> bool:
        """Whether something else, such as another window, has written the file since."""
        return _digest(self.path) not in (None, self.digest)


@dataclass(eq=False)
class Work:
    """A document, what is half typed beside it, and how it stands to its file."""

    document: Document
    saved: Document | None
    """What can be let go without asking. Work that was recovered has nothing of the kind."""

    origin: Origin | None = None
    typed: Mapping[str, str] = field(default_factory=dict)
    is_example: bool = False

    @property
    def name(self) -> str:
        cover = self.document.cover
        title = (cover and cover.title) or self.document.title or "Untitled"
        return self.origin.path.stem if self.origin else title

    @property
    def unsaved(self) -> bool:
        """The notation carries over to the next example, so only a file can lose it."""
        document = self.document
        if self.saved and self.origin is None and document.notation != self.saved.notation:
            document = practice.in_notation(document, self.saved.notation)
        return document != self.saved


def _digest(path: Path) -> str | None:
    """Of the content, since a shared drive may keep times coarsely, or change them by itself."""
    # It loads OpenSSL, which a start does not need.
    import hashlib

    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError):
        return None
