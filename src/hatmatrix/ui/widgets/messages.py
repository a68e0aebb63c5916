"""Message boxes whose text is never read as markup."""

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QMessageBox, QWidget

Button = QMessageBox.StandardButton


def ask(
    parent: QWidget,
    text: str,
    more: str,
    buttons: dict[Button, str],
    details: str = "",
    default: Button | None = None,
) -> Button:
    """Enter chooses `default`, or else the first button. Escape chooses the last."""
    box = QMessageBox(parent)
    box.setWindowTitle("Hat Matrix")
    box.setIcon(QMessageBox.Icon.Warning)
    box.setWindowModality(Qt.WindowModality.WindowModal)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{more}".strip())
    box.setDetailedText(details)
    for button, label in buttons.items():
        box.addButton(button).setText(label)
    first, last = next(iter(buttons)), next(reversed(buttons))
    box.setDefaultButton(default or first)
    box.setEscapeButton(last)
    box.exec()
    chosen = box.standardButton(box.clickedButton())
    box.deleteLater()
    return chosen if chosen in buttons else last


def warn(parent: QWidget, text: str, more: str = "", details: str = "") -> None:
    ask(parent, text, more, {Button.Ok: "OK"}, details)
