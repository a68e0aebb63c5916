"""Many files added to a folder, all or none, and never in the place of another."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hatmatrix.errors import UserError, quoted
from hatmatrix.progress import checkpoint


@contextmanager
def adding_files(folder: Path) -> Iterator[Callable[[str, bytes], None]]:
    """Gives a function that adds one. If the work inside fails, all that it made is removed."""
    files: list[Path] = []
    folders: list[Path] = []

    def add(name: str, data: bytes) -> None:
        checkpoint()
        path = folder / name
        try:
            if not path.parent.is_dir():
                for parent in (each for each in reversed(path.parents) if not each.is_dir()):
                    parent.mkdir()
                    folders.append(parent)
            with path.open("xb") as file:
                files.append(path)
                file.write(data)
        except OSError as error:
            raise UserError(
                f"{quoted(name)} could not be written in {quoted(folder.name)}. "
                f"{error.strerror}. Nothing was issued."
            ) from None

    try:
        yield add
    except BaseException:
        for remove in [*(path.unlink for path in files), *(path.rmdir for path in folders[::-1])]:
            with suppress(OSError):
                remove()
        raise
