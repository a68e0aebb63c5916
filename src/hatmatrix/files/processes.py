"""One of our modules run as a program, for a library that cannot be interrupted or may crash."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hatmatrix.progress import checkpoint

_POLL_SECONDS = 0.01


def run_module(module: str, arguments: list[str], log: Path) -> bool:
    """Whether it succeeded. Its errors go to `log`, and it is ended if a checkpoint raises."""
    with running_module(module, arguments, log) as process:
        return succeeds(process)


@contextmanager
def running_module(
    module: str, arguments: list[str], log: Path
) -> Iterator["subprocess.Popen[bytes]"]:
    """It runs beside the work inside, and no longer."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
    variables = dict(os.environ)
    if sys.flags.ignore_environment:
        # A bundle's Python is deaf to a PYTHONHOME that is meant for another, and so is its child.
        variables = {
            name: text for name, text in variables.items() if not name.startswith("PYTHON")
        }
    switches = ["-P", "-s"] if sys.flags.no_user_site else ["-P"]
    with log.open("wb") as errors:
        # It finds its modules where this process does, and never in the current folder.
        process = subprocess.Popen(
            [sys.executable, *switches, "-m", module, *arguments],
            env={**variables, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            creationflags=flags,
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def succeeds(process: "subprocess.Popen[bytes]") -> bool:
    """Waits for it to end, with checkpoints."""
    while True:
        try:
            return process.wait(_POLL_SECONDS) == 0
        except subprocess.TimeoutExpired:
            checkpoint()
