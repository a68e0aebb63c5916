"""From bytes to plain lines of text."""

import re
from itertools import islice

from hatmatrix import limits
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.context import MARGIN, check_extent

_ENCODINGS = "utf_8 utf_16 utf_16_le utf_16_be utf_32 cp1251 cp932 gb18030 cp949 cp1252"
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{3}|[\0\x81\x8d\x8f\x90\x9d]")
_MOST_LINES = 2**21
"""A spreadsheet may write all of its million rows, however few are filled."""

_INVISIBLE = ("\0", "\x1a", "\ufeff", "\u200b", "\u200e", "\u200f", "\u00ad")
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x0c", "\x85", "\u2028", "\u2029")


def decode_text(data: bytes, encoding: str | None) -> str:
    if encoding:
        try:
            return data.decode(encoding)
        except (LookupError, ValueError):
            raise UserError(f"It cannot be read with the encoding {quoted(encoding)}.") from None
    text = data.decode("utf-8", "replace")
    if "\ufffd" not in text and "\0" not in text[:8]:
        return text
    # One ° or € among numbers is too little for charset_normalizer, which then guesses Korean.
    if not _NOT_WESTERN.search(data):
        return data.decode("cp1252")
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_ENCODINGS.split()).best()
    if best is None:
        raise UserError("It is not text or a spreadsheet. Save the data as CSV or xlsx.")
    return str(best)


def plain_lines(text: str) -> str:
    """One kind of line end, and none of the characters that only a terminal or a PDF uses."""
    _check_lines(text)
    for character in _INVISIBLE:
        text = text.replace(character, "")
    for end in _LINE_ENDS:
        text = text.replace(end, "\n") if end[0] in text else text
    return re.sub(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else text


def _check_lines(text: str) -> None:
    end = "\n" if "\n" in text else "\r"
    lines = text.count(end)
    if limits.ROWS < lines < _MOST_LINES:
        filled = islice(re.finditer(rf"\w[^{end}]*", text), limits.ROWS + 2 * MARGIN + 1)
        lines = sum(1 for _ in filled)
    check_extent(lines, 0)
