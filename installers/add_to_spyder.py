"""Install Hat Matrix beside Spyder, to run on the Qt binding that Spyder has.

    python installers/add_to_spyder.py

`pip install .` would add PySide6. Other libraries, matplotlib among them, would then take that
binding, and it cannot start on conda's Qt.
"""

import re
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from project import copy_source


def without_binding(settings):
    """The text of pyproject.toml. What is installed from it never asks for PySide6 later."""
    return re.sub(r'(?m)^ *"PySide6-Essentials.*\n', "", settings)


def main():
    if not find_spec("spyder"):
        return (
            f"Spyder is not installed for {sys.executable}.\n"
            "Activate the environment that Spyder itself runs in, then try again."
        )
    with tempfile.TemporaryDirectory() as scratch:
        settings = copy_source(Path(scratch)) / "pyproject.toml"
        settings.write_text(without_binding(settings.read_text("utf-8")), "utf-8")
        if subprocess.run([sys.executable, "-m", "pip", "install", scratch]).returncode:
            return "Hat Matrix could not be installed, for the reason above."
    print("Start Spyder again. Hat Matrix is a tab below the editor.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
