"""The project as the installers see it: its source, its pins and each system's wheels."""

import re
import shutil
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
CONSTRAINTS = HERE / "constraints.txt"


def copy_source(folder):
    """Wheels are built from a copy, because setuptools adds whatever it once left in build/."""
    leftovers = shutil.ignore_patterns("*.egg-info", "__pycache__", "images")
    for name in ("src", "resources", "docs"):
        shutil.copytree(ROOT / name, folder / name, ignore=leftovers)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def pins(replaced):
    """The text of constraints.txt, with the versions in `replaced` for those libraries."""
    text = CONSTRAINTS.read_text()
    for name, version in replaced.items():
        text = re.sub(rf"(?m)^{name}==.*", f"{name}=={version}", text)
    return text


def manylinux(processor, glibc):
    """The tags of the wheels that run with glibc 2.`glibc`. pip wants each one named."""
    names = [*(f"manylinux_2_{minor}" for minor in range(glibc, 16, -1)), "manylinux2014"]
    return tuple(f"{name}_{processor}" for name in names)
