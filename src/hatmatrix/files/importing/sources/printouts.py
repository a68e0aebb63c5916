"""Takes away what a console, a notebook or a chat puts around a table."""

import re

from hatmatrix.errors import UserError, quoted
from hatmatrix.lazy import regex

_FENCE = regex(r"^ *(?:```|~~~)\w* *(?:\n|$)", re.MULTILINE)
_KNITTED = regex(r"^#[#>] ?", re.MULTILINE)
_QUOTED_TABLE = regex(
    r"""\s*(?:\w+ *(?:<-|=) *)?read\.\w+\([^"']*?text *= *(["'])(.*?)\1""", re.DOTALL
)
_INPUT = regex(
    r"(?i)\s*(?:data \w+;\s*|clear\s+)?input +([\w $@]+)(?:;\s*(?:datalines|cards);)? *\n"
    r"((?:.*\n)*?) *(?:;|end\b)"
)
"""Data within a SAS or a Stata program."""

_R_VECTOR = regex(r"^ *\[\d+\] +(?=\S)(.*)", re.MULTILINE)
_R_VECTOR_START = regex(r"^(?:(?:> *(?:\w+\$)?|\$)([\w.]+) *\n)? *\[1\](?= +\S)", re.MULTILINE)
_SERIES = regex(r"(?m)^(?:Name: ([^,\n]+), )?dtype: \w+\s*\Z")
_R_INDEX = regex(r"\[(?:,\d+|\d+,)\]")
_MATLAB_BLOCK = regex(r"^ *Columns? \d+(?: (?:through|and) \d+)?:? *$", re.MULTILINE)
_MATLAB_SCALE = regex(r"^ *1\.0+(e[-+]\d+) \* *$", re.MULTILINE)
_SHORTENED = regex(
    r"^(?:# .{0,8}(?:with )?[\d,]+ more (?:row|variable)s?\b| *\[ ?reached .*omitted \d+"
    r"| *\d+ (?:column|row)s? (?:and \d+ rows? )?omitted|(?:Name: .*, )?Length: \d+, dtype"
    r"|only showing top \d+ rows?"
    r"|\d+ variable.{0,3} not shown| *--- *(?=\n *\d+: )|\d+-(\d+) of (?!\1\b)[\d,]+ rows).*",
    re.MULTILINE,
)
"""How tibble, base R, Julia, Spark, data.table and R Markdown say that they left something out."""

_STATED_ROWS = regex(
    r"^(?:# A tibble: |shape: \(|\[(?=\d+ rows x ))([\d,_]{0,8}\d)\b", re.MULTILINE
)


def check_whole(text: str) -> None:
    """Refuse a printout that says that it is shortened, or has fewer lines than it says."""
    ends = text if len(text) < 20_000 else f"{text[:10_000]}\n{text[-10_000:]}"
    sign = _SHORTENED.search(ends)
    stated = _STATED_ROWS.search(ends)
    if not sign and stated and int(re.sub(r"\D", "", stated[1])) > text.strip().count("\n") - 1:
        sign = stated
    if sign:
        line = ends[sign.start() :].partition("\n")[0]
        raise UserError(
            f"This printout is shortened ({quoted(line)}), so some of the data is missing. "
            "Save the whole table as a CSV file."
        )


def without_fences(text: str) -> str:
    """The table that a chat, a knitted report or a short program holds."""
    head = text[:5000]
    if _FENCE.search(head):
        text = _FENCE.sub("", text)
    if quoted_table := _QUOTED_TABLE.match(text):
        return quoted_table[2]
    if program := _INPUT.match(text):
        names = re.sub(r"\$|@@|\b(?:str\d+|byte|int|long|float|double)\b", "", program[1])
        words, width = program[2].split(), len(names.split()) or 1
        lines = (" ".join(words[k : k + width]) for k in range(0, len(words), width))
        return "\n".join([names, *(lines if "@@" in program[1] else [program[2]])])
    if len(_KNITTED.findall(head)) > 1 and not re.search(r"^[-0-9]", head, re.MULTILINE):
        text = _KNITTED.sub("", text)
    return text


def as_table(text: str) -> str:
    """A printed matrix or data frame as lines of cells, with its wrapped parts side by side."""
    head = text[:5000]
    if re.search(r"(?m)^ *\[1\] +\S", head):
        return _r_vectors(text)
    if re.match(r"\s*(?:>{1,3} [A-Za-z]|In ?\[)", head):
        text = re.sub(r"(?m)^(?:>{1,3} [A-Za-z]|In ?\[|Out ?\[).*\n", "", text)
    if series := _SERIES.search(text[-300:]):
        values = re.sub(r"(?m)^\S.*?\s\s+", "", text[: text.rindex(series[0])])
        return f"{series[1] or 'y'}\n{values}"
    if re.search(r"(?m)^ *1\. \|", head):
        # Stata's list has a frame around the cells, and no bars between them.
        text = re.sub(
            r"(?m)^ *\d+\.(?= \|)|[|+]-[-+|]*|\|", lambda found: " " * len(found[0]), text
        )
    if re.match(r"\s*\w+ =\s*\n", text[:5000]):
        text = re.sub(r"\s*\w+ = *\n(?:\s*\d+×\d+ .*\n)?", "", text, count=1)
    if scale := _MATLAB_SCALE.search(head):
        text = re.sub(r"\d*\.\d+", rf"\g<0>{scale[1]}", text.replace(scale[0], "", 1))
    if _MATLAB_BLOCK.search(head):
        blocks = [block.strip("\n").split("\n") for block in _MATLAB_BLOCK.split(text)[1:]]
        if len(set(map(len, blocks))) == 1:
            text = "\n".join(map("  ".join, zip(*blocks, strict=True)))
    if text.startswith(" "):
        text = _unwrapped(text)
    if _R_INDEX.search(head):
        text = re.sub(r"(?m)^(?: *\[,\d+\])+ *\n", "", text)
        text = re.sub(r"\[,(\d+)\]", r"x\1", text)
        text = _R_INDEX.sub(lambda index: " " * len(index[0]), text)
    return text


def _r_vectors(text: str) -> str:
    """Each on one line. Of several, each has the name that it was printed by."""
    parts = _R_VECTOR_START.split(text)
    lines = [" ".join(_R_VECTOR.findall(f"[1]{part}")) for part in parts[2::2]]
    # A loop prints one number at a time.
    if len(lines) == 1 or not any(" " in line.strip() for line in lines):
        return " ".join(lines)
    names = (name or f"x{k}" for k, name in enumerate(parts[1::2], 1))
    return "\n".join(map(" ".join, zip(names, lines, strict=True)))


def _unwrapped(text: str) -> str:
    """R and pandas print a wide table in parts, each with the same row names."""
    lines = [line.removesuffix("\\").rstrip() for line in text.split("\n") if line.strip()]
    labels = [line.split()[0] for line in lines if line]
    if len(labels) < 4 or len(labels) < len(lines) or labels[1] not in labels[3:]:
        return text
    size = labels.index(labels[1], 3) - 1
    starts = range(size, len(lines), size)
    repeats = all(labels[k + 1 : k + size] == labels[1:size] for k in starts)
    if not repeats or any(re.search(r"(?<!\S)-?[0-9.]+(?!\S)", lines[k]) for k in starts):
        return text
    if any(lines[k] == lines[0] or not lines[k].startswith(" ") for k in starts):
        return text
    parts = [lines[k : k + size] for k in (0, *starts)]
    # A row's name is what its lines have in common, up to the indent of the header.
    indent = min(len(part[0]) - len(part[0].lstrip()) for part in parts)
    gaps = (k for k in range(indent) if all(line[k : k + 1] == " " for line in lines))
    cut = max(gaps, default=0)
    joined = [""] * size
    for part in parts:
        width, skip = max(map(len, part)), 0 if part is parts[0] else cut
        joined = [old + new.ljust(width)[skip:] for old, new in zip(joined, part, strict=True)]
    return "\n".join(joined)
