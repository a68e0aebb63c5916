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


def write_together(folder: Path, files: Mapping[str, bytes]) -> None:
    """If one file cannot be written, those before it are put back as they were."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        present = [name for name in files if (folder / name).is_file()]
    except OSError as error:
        raise UserError(
            f"{quoted(folder.name)} cannot be used as a folder. {error.strerror}."
        ) from None
    before = {name: read_bytes(folder / name) for name in present}
    written = []
    try:
        for name, data in files.items():
            write_bytes(folder / name, data)
            written.append(name)
    except BaseException:
        for name in written:
            with suppress(OSError, UserError):
                if name in before:
                    write_bytes(folder / name, before[name])
                else:
                    (folder / name).unlink()
        raise
