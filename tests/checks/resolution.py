"""Ask pip what the README's command would install on each system, with each Python.

    python tests/checks/resolution.py [WORD]

WORD chooses the systems with that in their names. Nothing is installed or run.
It fails if the answer is not what docs/deployment.md says.
Needs the `packaging` library, which the project's .venv has.
"""

import json
import sys
import tempfile
import tomllib
from pathlib import Path

from installing import CONSTRAINTS, ROOT, environment, expect, run
from packaging.requirements import Requirement

sys.path.append(str(ROOT / "installers"))
from project import manylinux

# Debian 12 has 3.11.2, which is too early for some libraries that accept a later 3.11.
EVERY_PYTHON = ("3.11.2", "3.12.0", "3.13.0", "3.14.0", "3.15.0")
UP_TO_3_13 = EVERY_PYTHON[:3]
"""The last PySide6 for an older system refuses later Pythons."""

SYSTEMS = {
    # The tags of its wheels, the Pythons that work, and whether they get the tested versions.
    "Windows x64": (["win_amd64"], EVERY_PYTHON, True),
    "Windows arm64": (["win_arm64"], (), False),
    "macOS 14 arm64": (["macosx_14_0_arm64"], EVERY_PYTHON, True),
    "macOS 14 x64": (["macosx_14_0_x86_64"], EVERY_PYTHON, True),
    "macOS 13 arm64": (["macosx_13_0_arm64"], EVERY_PYTHON[:4], False),
    "macOS 12 arm64": (["macosx_12_0_arm64"], UP_TO_3_13, False),
    "macOS 12 x64": (["macosx_12_0_x86_64"], UP_TO_3_13, False),
    "Red Hat 9, Ubuntu 22.04 and Debian 12 x64": (manylinux("x86_64", 34), EVERY_PYTHON, True),
    "Ubuntu 24.04 arm64": (manylinux("aarch64", 39), EVERY_PYTHON, True),
    "Debian 12 arm64": (manylinux("aarch64", 36), UP_TO_3_13, False),
}


def pins_for(python):
    """pip would judge the markers by the Python that runs it."""
    versions = {"python_version": python.rpartition(".")[0], "python_full_version": python}
    lines = (line for line in CONSTRAINTS.read_text().splitlines() if not line.startswith("#"))
    pins = [
        pin for pin in map(Requirement, lines) if not pin.marker or pin.marker.evaluate(versions)
    ]
    return "\n".join(f"{pin.name}{pin.specifier}" for pin in pins)


def chosen_qt(tags, python, pins, scratch):
    """The version of PySide6 in pip's answer, or None if it has no answer."""
    libraries = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (scratch / "pins.txt").write_text(pins)
    command = [
        environment(scratch / "pip"),
        "-m",
        "pip",
        "install",
        "-q",
        "--dry-run",
        "--ignore-installed",
    ]
    command += ["--only-binary=:all:", "--report=-", f"--target={scratch}", "-c", "pins.txt"]
    command += [f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
    report = run(*command, *libraries["dependencies"], status=None, cwd=scratch)
    found = (entry["metadata"] for entry in json.loads(report or "{}").get("install", []))
    return next((wheel["version"] for wheel in found if wheel["name"] == "shiboken6"), None)


def main(scratch, word=""):
    # An old pip judges some wheels by the Python that runs it.
    run(environment(scratch / "pip"), "-m", "pip", "install", "--upgrade", "pip")
    faults = []
    for system, (tags, working, has_tested) in SYSTEMS.items():
        for python in EVERY_PYTHON if word in system else ():
            tested = chosen_qt(tags, python, pins_for(python), scratch)
            qt = tested or chosen_qt(tags, python, "", scratch)
            answer = "the tested versions" if tested else f"PySide6 {qt}" if qt else "nothing"
            print(f"      {system}, Python {python}: {answer}", flush=True)
            if bool(qt) != (python in working) or (has_tested and not tested):
                faults.append((system, python))
    expect(not faults, f"each system gets what the manual says, but for {faults or 'none'}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
