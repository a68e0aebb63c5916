"""Which reader a file needs, judged by its first bytes."""

from pathlib import Path

from hatmatrix.errors import UserError
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.sources.delimited import split_text
from hatmatrix.files.importing.sources.printouts import as_table, check_whole, without_fences
from hatmatrix.files.importing.sources.statistical import read_statistical, statistical_format
from hatmatrix.files.importing.sources.text import decode_text, plain_lines
from hatmatrix.lazy import regex

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How xlsx and ods files begin, and how xls files do."""

_R_DATA = regex(rb"RD[AXB][23]\n|X\n\0\0\0")
_PACKED = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ")
_SIGNS_OF_CODE = "([{=:<;&"
_CONTROL = regex(r"[\x01-\x08\x0e-\x19]")


def read_file_source(content: bytes, path: Path, context: ImportContext) -> None:
    """Set `context.source`."""
    if content.startswith(_WORKBOOKS):
        from hatmatrix.files.importing.sources.workbooks import read_sheet

        context.source = read_sheet(content, context)
    elif found := statistical_format(content):
        context.source = read_statistical(content, found, path, context)
    elif _R_DATA.match(content) or (content.startswith(_PACKED) and _is_named_for_r(path)):
        raise UserError(_advice_for_r(path))
    elif content.startswith(_PACKED):
        raise UserError("It is compressed. Unpack it first.")
    else:
        context.source.is_text = True
        text = decode_text(content, context.options.encoding)
        if len(_CONTROL.findall(text[:2000])) > 3:
            raise UserError("It is not text or a spreadsheet. Save the data as CSV or xlsx.")
        read_text_source(text, context)


def read_text_source(text: str, context: ImportContext) -> None:
    """Fill in `context.source`."""
    text = without_fences(plain_lines(text))
    check_whole(text)
    source = context.source
    if not context.options.delimiter and any(sign in text[:100_000] for sign in _SIGNS_OF_CODE):
        from hatmatrix.files.importing.sources.matrices import read_matrices

        if matrices := read_matrices(text):
            source.rows, source.is_bare_system = matrices
            return
    source.rows = split_text(as_table(text), context)


def _is_named_for_r(path: Path) -> bool:
    return path.suffix.lower() in (".rda", ".rdata", ".rds")


def _advice_for_r(path: Path) -> str:
    name = path.name.replace("\\", "\\\\").replace('"', '\\"')
    frame = f'readRDS("{name}")' if path.suffix.lower() == ".rds" else f'get(load("{name}"))'
    return (
        "It is in R’s own format. Save it as a CSV file in R, and open that:\n"
        f'write.csv({frame}, "data.csv", row.names = FALSE)'
    )
