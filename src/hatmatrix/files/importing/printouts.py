"""Takes away what a console, a notebook or a chat puts around a table."""

import re

from hatmatrix.files.importing.context import MARGIN

_FENCE = re.compile(r"^ *(?:```|~~~)\w* *(?:\n|$)", re.MULTILINE)
_KNITTED = re.compile(r"^#[#>] ?", re.MULTILINE)
_R_VECTOR = re.compile(r"^ *\[\d+\] +(?=\S)(.*)", re.MULTILINE)
_R_INDEX = re.compile(r"\[(?:,\d+|\d+,)\]")
_MATLAB_BLOCK = re.compile(r"^ *Columns? \d+(?: (?:through|and) \d+)?:? *$", re.MULTILINE)
_MATLAB_SCALE = re.compile(r"^ *1\.0+(e[-+]\d+) \* *$", re.MULTILINE)


def without_fences(text: str) -> str:
    head = text[:5000]
    if _FENCE.search(head):
        text = _FENCE.sub("", text)
    if len(_KNITTED.findall(head)) > 1 and not re.search(r"^[-0-9]", head, re.MULTILINE):
        text = _KNITTED.sub("", text)
    return text


def as_table(text: str) -> str:
    """A printed matrix or data frame as lines of cells, with its wrapped parts side by side."""
    head = text[:5000]
    if re.match(r"\s*(?:>{1,3} [A-Za-z]|In ?\[)", head):
        text = re.sub(r"(?m)^(?:>{1,3} [A-Za-z]|In ?\[|Out ?\[).*\n", "", text)
    if re.search(r"(?m)^ *\[1\] +\S", head):
        return " ".join(_R_VECTOR.findall(text))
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
    return _without_comments(text) if text.startswith("#") else text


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


def _without_comments(text: str) -> str:
    """The last comment may be the header, as numpy.savetxt writes it."""
    comments = re.match(rf"(?:#[# ].*\n){{1,{MARGIN}}}", text)
    if not comments or comments[0].startswith("# of "):
        return text
    rest = text[comments.end() :]
    if re.match(r"[-+.0-9]+(?:e[-+]?[0-9]+)?[,;\s]", rest):
        return comments[0].split("\n")[-2].lstrip("# ") + "\n" + rest
    return text if not rest.strip() else rest
