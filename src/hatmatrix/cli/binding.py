"""Which Qt binding a command uses."""

import os
from importlib.util import find_spec

from hatmatrix.errors import UserError

_BINDINGS = ("PySide6", "PyQt6", "PyQt5")


def choose_binding() -> None:
    """The one that QT_API names if it is installed, or else the first that is."""
    # An uninstalled binding can leave its folder behind, and that has no origin.
    installed = [name.lower() for name in _BINDINGS if (spec := find_spec(name)) and spec.origin]
    if not installed:
        raise UserError("This needs Qt. Install it with: python -m pip install PySide6-Essentials")
    if os.getenv("QT_API", "").lower() not in installed:
        os.environ["QT_API"] = installed[0]
