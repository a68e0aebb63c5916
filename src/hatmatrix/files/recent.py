"""The recent files. Only their paths are kept, in the user's own account."""

import json
from contextlib import suppress
from pathlib import Path

from hatmatrix.errors import UserError
from hatmatrix.files.disk import write_bytes

_MOST = 8


def state_folder() -> Path:
    """Where the recent files are listed and unsaved work is kept. It may not exist yet."""
    from platformdirs import user_state_path

    return user_state_path("hatmatrix", appauthor=False)


def recent_files() -> list[Path]:
    """Newest first, without those that have gone. A damaged list is an empty one."""
    try:
        paths = map(Path, json.loads(_list_path().read_bytes()))
        return [path for path in paths if path.is_file()]
    except (OSError, ValueError, TypeError):
        return []


def remember(path: Path) -> None:
    """Failing to keep the list is no reason to trouble someone who is opening or saving."""
    paths = list(dict.fromkeys([path.absolute(), *recent_files()]))[:_MOST]
    with suppress(OSError, UserError):
        state_folder().mkdir(0o700, parents=True, exist_ok=True)
        write_bytes(_list_path(), json.dumps(list(map(str, paths))).encode())


def forget_recent_files() -> None:
    with suppress(OSError):
        _list_path().unlink()


def _list_path() -> Path:
    return state_folder() / "recent.json"
