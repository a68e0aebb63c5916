"""Numbers such as -999, which a file's own notes declare to stand for a missing value."""

import re
from collections.abc import Sequence

from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.source import Row, collect
from hatmatrix.lazy import regex

_MENTION = regex(r"(?i)missing|no.?data|fill.?value")
_CODE = regex(r"(?<![\w.])(?:-9[9.]*9|9{3,})(?:\.9+)?(?=(?:\.0+)?(?!\w|\.\d))")


def blank_declared_codes(
    columns: list[Sequence[str]], notes: Sequence[Row], context: ImportContext
) -> None:
    lines = collect(" ".join(row)[:500] for row in notes)
    codes = {code for line in lines if _MENTION.search(line) for code in _CODE.findall(line)}
    for code in sorted(codes)[:10]:
        zeros = "0*" if "." in code else r"(?:\.0*)?"
        spelling = regex(f" *{re.escape(code)}{zeros} *")
        blanked = [collect("" if spelling.fullmatch(c) else c for c in cells) for cells in columns]
        if blanked != list(map(list, columns)):
            columns[:] = blanked
            context.notices.append(f"{code} is read as missing, as the file’s notes say.")
