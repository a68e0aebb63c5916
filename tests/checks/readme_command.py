"""Run the README's command in one clone of the last commit, with each Python in turn.

    python tests/checks/readme_command.py PYTHON...

So each Python meets the .venv that the one before it left. Give the oldest first.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from installing import ROOT, expect, run

OLDEST_QT = "6.8.0.2"
"""The lower bound in pyproject.toml, and the last version for Debian 12 on arm64."""


def main(clone, pythons):
    def start(python, **variables):
        command = [python, "installers/run.py", "--self-test"]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(command, cwd=clone, env=os.environ | variables, **streams).stdout

    def expect_said(said, words, claim):
        missing = [phrase for phrase in words if phrase not in said]
        expect(not missing, f"{claim}\n{said}" if missing else claim)

    passed, first = "passed its self-test", pythons[0]
    run("git", "clone", ROOT, clone)
    expect_said(start(first, PIP_NO_INDEX="1"), ["needs a network"], "with no index, it says so")
    only = clone / "only.txt"
    only.write_text("pyside6-essentials==0")
    said = start(first, PIP_CONSTRAINT=str(only))
    expect_said(said, ["another Python"], "with no PySide6 to be had, it says that instead")
    only.write_text(f"pyside6-essentials=={OLDEST_QT}")
    said = start(first, PIP_CONSTRAINT=str(only))
    expect_said(said, ["Trying others", "Qt 6.8.0", passed], "with only an old one, that runs")

    for python in reversed(pythons):
        # As after a set-up that failed.
        (clone / ".venv" / "installed-tutor").unlink()
        version = run(python, "-V").strip()
        said = start(python)
        expect_said(said, [passed], f"{version} sets it up and passes the self-test")
        made_by = run(clone / ".venv" / "bin" / "python", "-V").strip()
        expect(made_by == version and "Trying" not in said, "  itself, with the tested versions")
    said = start(pythons[-1], PIP_NO_INDEX="1")
    expect_said(said, [passed], "a later run needs no network, whichever Python starts it")
    for link in (clone / ".venv" / "bin").glob("python*"):
        link.unlink()
        link.symlink_to("removed")
    expect_said(start(first), [passed], "it mends a .venv whose Python has been removed")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch, "clone"), sys.argv[1:] or [sys.executable])
