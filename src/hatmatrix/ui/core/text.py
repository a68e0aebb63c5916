"""Plain text for Qt, which would otherwise guess at markup and lose the hat on β̂."""

import html

from qtpy.QtGui import QFontInfo
from qtpy.QtWidgets import QApplication


def legible(text: str) -> str:
    """For drawing. Qt puts DejaVu's combining circumflex out of sight, which turns β̂ into β.

    The inverted breve is placed rightly, and looks the same at the size of a label.
    """
    if "\u0302" in text and QFontInfo(QApplication.font()).family().startswith("DejaVu"):
        return text.replace("\u0302", "\u0311")
    return text


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so plain text is always given as escaped markup."""
    text = legible(text)
    lines = (
        line[k : k + 400] for line in text[:2000].split("\n") for k in range(0, len(line), 400)
    )
    short = max(map(len, text.split("\n"))) < 60
    style = "white-space: pre" if short else "white-space: pre-wrap"
    return f"<p style='{style}'>{'<br>'.join(map(html.escape, lines))}</p>" if text else ""
