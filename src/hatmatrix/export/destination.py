"""Where exports go: telling them from the data, and writing several files or none."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import StrPath, read_bytes, write_bytes


def same_file(path: StrPath, other: StrPath) -> bool:
    """Under any of its names, links included."""
    try:
        return Path(path).samefile(other)
    except (OSError, ValueError):
        return False


def write_together(folder: Path, files: Mapping[str, bytes | None]) -> None:
    """None removes a file. If one change fails, those before it are undone."""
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
        for name, data in files.items():
            _put(folder / name, data)
            changed.append(name)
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
