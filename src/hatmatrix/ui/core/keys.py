"""Keys as each system has them. The code and the manual name keys as Windows and Linux do."""

import re
import sys
from typing import Any

from qtpy.QtCore import Qt
from qtpy.QtGui import QKeyEvent, QKeySequence

from hatmatrix.lazy import regex

ON_MAC = sys.platform == "darwin"

# In Qt's names, Ctrl is a Mac's ⌘ key and Meta is its Control key.
_MOVED_ON_MAC = {
    # The system's own: minimise, hide, Spotlight, show the desktop, and a Terminal service.
    "Ctrl+M": "Meta+Ctrl+M",
    "Ctrl+H": "Meta+Ctrl+H",
    "Ctrl+Space": "Alt+Space",
    "F11": "Meta+Ctrl+F",
    "Ctrl+Shift+M": "Meta+Ctrl+Shift+M",
    # In text these go a word at a time, or type a character, such as # on a British keyboard.
    **{f"Alt+{key}": f"Ctrl+Alt+{key}" for key in ("Left", "Right", *"123456789")},
}
_MAC_MODIFIERS = {"Meta": "⌃", "Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}
"""In the order in which Apple prints them."""

_MAC_KEYS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Enter": "↩", "Return": "↩"}
_COMBINATION = regex(r"\b(?:(?:Ctrl|Alt|Shift)\+)+(?:\w+|\S)|\b(?:Ctrl|F11)\b")


def sequences(shortcut: str) -> list[QKeySequence]:
    """The keys that stand for `shortcut` here. Alternatives are separated by "; "."""
    return [QKeySequence(_moved(keys)) for keys in shortcut.split("; ") if keys]


def pressed(event: QKeyEvent) -> QKeySequence:
    held: Any = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    # PySide6's flags are Python enums, and PyQt5's are not.
    return QKeySequence(event.key() | int(getattr(held, "value", held)))


def spelled(text: str) -> str:
    """Our own `text`, such as a tool tip, with each shortcut in it as this system writes it."""
    return _COMBINATION.sub(_in_mac_symbols, text) if ON_MAC else text


def _moved(keys: str) -> str:
    return _MOVED_ON_MAC.get(keys, keys) if ON_MAC else keys


def _in_mac_symbols(combination: re.Match[str]) -> str:
    *held, key = re.split(r"\+(?=.)", _moved(combination[0]))
    symbols = "".join(symbol for name, symbol in _MAC_MODIFIERS.items() if name in held)
    # A word that names no key is joined with a hyphen, as in ⌘-click.
    joint = "-" if key.islower() else ""
    return symbols + joint + (_MAC_MODIFIERS | _MAC_KEYS).get(key, key)
