"""An instructor's parts, in a JSON file of their own."""

import json
from pathlib import Path

from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import read_bytes
from hatmatrix.files.importing.sources.text import decode_text
from hatmatrix.files.saved_tasks import tasks_from_json
from hatmatrix.notation import Notation


def read_tasks(path: Path, notation: Notation) -> tuple[Task, ...]:
    """A list of tasks, or anything that has one under `tasks`, such as a document."""
    content = read_bytes(path)
    try:
        found = json.loads(decode_text(content, None).lstrip("\ufeff"))
        tasks = tasks_from_json(found.get("tasks") if isinstance(found, dict) else found, notation)
        if not tasks:
            raise UserError("It has no tasks.")
        return tasks
    except json.JSONDecodeError as error:
        reason = f"It is not JSON at line {error.lineno}, character {error.colno}: {error.msg}."
    except UserError as error:
        reason = str(error)
    except (ValueError, RecursionError):
        reason = "It is not JSON."
    raise UserError(f"{quoted(path.name)} cannot be read. {reason}")
