"""From bytes to plain lines of text."""

import re
from itertools import islice

from hatmatrix import limits
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.source import MARGIN, check_extent
from hatmatrix.lazy import regex
from hatmatrix.progress import checkpoint

_MOST_LINES = 2**21
"""A spreadsheet may write all of its million rows, however few are filled."""

_LONG_GAP = regex(rf"^((?:[ \t,;]*+\n){{{MARGIN}}})[ \t,;\n]*\n", re.MULTILINE)
_INVISIBLE = ("\0", "\x1a", "\ufeff", "\u200b", "\u200e", "\u200f", "\u00ad")
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x0c", "\x85", "\u2028", "\u2029")


def decode_text(data: bytes, encoding: str | None) -> str:
    """UTF-8, UTF-16, UTF-32 or Western Windows text, unless an encoding is stated."""
    # The library gives ASCII back unchanged, and takes longer to load than a fit to run.
    if encoding or data.isascii():
        try:
            return data.decode(encoding or "ascii")
        except (LookupError, ValueError):
            raise UserError(f"It is not text in the encoding {quoted(encoding or '')}.") from None
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def plain_lines(text: str) -> str:
    """One kind of line end, and none of the characters that only a terminal or a PDF uses."""
    checkpoint()
    _check_lines(text)
    for character in _INVISIBLE:
        text = text.replace(character, "")
    for end in _LINE_ENDS:
        checkpoint()
        text = text.replace(end, "\n") if end[0] in text else text
    if text.count("\n") > limits.ROWS + 2 * MARGIN:
        text = _LONG_GAP.sub(r"\1", text)
    return re.sub(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else text


def _check_lines(text: str) -> None:
    end = "\n" if "\n" in text else "\r"
    lines = text.count(end)
    if limits.ROWS + 2 * MARGIN < lines < _MOST_LINES:
        filled = islice(re.finditer(rf"\w[^{end}]*", text), limits.ROWS + 2 * MARGIN + 1)
        lines = sum(1 for _ in filled)
    check_extent(lines, 0)
