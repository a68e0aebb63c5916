"""A look inside an xlsx file, for what calamine does not tell or does not guard against."""

import re
import zipfile
from xml.etree import ElementTree

from hatmatrix import limits
from hatmatrix.files.importing.source import check_long_texts, column_number
from hatmatrix.files.importing.sources.sheet_survey import SheetSurvey, pieces

_BOOK, _LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_HAS_CONTENT = rb"""["'][^>/]*+>\s*+<(?!/)"""
_COLUMNS = re.compile(rb"""r=["']([A-Za-z]{1,7})[0-9]++""" + _HAS_CONTENT)
_ROWS = re.compile(rb"""r=["'][A-Za-z]{1,7}+([0-9]{1,12})""" + _HAS_CONTENT)
_ROW_TAG = re.compile(rb"<(?:\w+:)?row\b([^>]*)>")
_CELL_TAG = re.compile(rb"<(?:\w+:)?c[\s/>]")
_HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)\s([^>]*\bhidden=["'](?:1|true)[^>]*)>""")
_FORMULA = re.compile(
    rb"<(?:\w+:)?c\s([^>]*+)>\s*<(?:\w+:)?f\b[^>]*+>(?:[^<]*+</(?:\w+:)?f>)?\s*"
    rb"(?:<(?:\w+:)?v>([^<]*+))?"
)
_SHARED = re.compile(rb"""t=["']s["'][^>]*+>\s*<(?:\w+:)?v>([0-9]{1,9})""")


class XlsxParts:
    """The sheets' XML, by their names. Another kind of archive has none."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._paths: dict[str, str] = {}
        self._members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        self._awaits_calculation = False
        if _BOOK not in self._members or _LINKS not in self._members:
            return
        book = self._tree(_BOOK)
        targets = {link.get("Id"): link.get("Target", "") for link in self._tree(_LINKS)}
        for sheet in book.iterfind(".//{*}sheet"):
            link = next((v for key, v in sheet.items() if key.endswith("}id")), None)
            path = "xl/" + targets.get(link, "").lower().removeprefix("/").removeprefix("xl/")
            if path in self._members:
                self._paths[sheet.get("name", "")] = self._members[path]
        self._awaits_calculation = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
        # calamine loads these with the workbook. Reading them shows that their sizes are true.
        self._long_texts = self._measure_texts()
        if styles := self._members.get("xl/styles.xml"):
            archive.read(styles)

    def size_of(self, name: str) -> int:
        return self._archive.getinfo(self._paths[name]).file_size if name in self._paths else 0

    def survey(self, name: str) -> SheetSurvey | None:
        """Raises UserError for a sheet that is past a limit."""
        if name not in self._paths:
            return None
        survey = SheetSurvey()
        zeros: list[tuple[int, int]] = []
        has_results = not self._awaits_calculation
        for xml in pieces(self._archive, self._paths[name], b"row>"):
            _measure(xml, survey)
            if self._long_texts:
                survey.characters += sum(self._long_texts.get(k, 0) for k in _SHARED.findall(xml))
                check_long_texts(survey.characters)
            if b"hidden=" in xml:
                _note_hidden(xml, survey)
            for tag, value in _FORMULA.findall(xml) if b"<f" in xml or b":f>" in xml else ():
                if not value and _attribute(tag, "t") != "str":
                    survey.uncalculated += _place(tag)
                elif not has_results:
                    has_results = value != b"0"
                    zeros += _place(tag)
        # Some libraries store 0 for every formula, and ask for a calculation when it is opened.
        survey.uncalculated += [] if has_results else zeros
        survey.check()
        return survey

    def _measure_texts(self) -> dict[bytes, int]:
        """The length of each long shared string, by its number."""
        lengths: list[int] = []
        if path := self._members.get("xl/sharedstrings.xml"):
            for xml in pieces(self._archive, path, b"si>"):
                lengths += map(len, re.split(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>", xml)[:-1])
        return {b"%d" % k: size for k, size in enumerate(lengths) if size > limits.CELL_CHARACTERS}

    def _tree(self, name: str) -> ElementTree.Element:
        return ElementTree.fromstring(self._archive.read(self._members[name]))


def _measure(xml: bytes, survey: SheetSurvey) -> None:
    letters = _COLUMNS.findall(xml)
    if letters:
        columns = [column_number(found.decode().upper()) for found in set(letters)]
        rows = list(map(int, set(_ROWS.findall(xml)))) or [1]
        survey.written += len(letters)
        survey.include(range(min(rows) - 1, max(rows)), range(min(columns), max(columns) + 1))
    elif re.search(rb"[<:](?:v|is)>", xml):
        # A cell need not say where it is. Then it follows the one before it.
        row = survey.bounds.rows.stop if survey.bounds else 0
        parts = _ROW_TAG.split(xml)
        for tag, cells in zip(parts[1::2], parts[2::2], strict=True):
            row = int(_attribute(tag, "r") or row + 1)
            if count := len(_CELL_TAG.findall(cells)):
                survey.written += count
                survey.include(range(row - 1, row), range(count))


def _note_hidden(xml: bytes, survey: SheetSurvey) -> None:
    for kind, tag in _HIDDEN.findall(xml):
        if kind == b"col":
            first, last = (int(_attribute(tag, end) or 0) for end in ("min", "max"))
            survey.hidden_columns.append(range(first - 1, last))
        elif number := _attribute(tag, "r"):
            survey.hidden_rows.append(range(int(number) - 1, int(number)))


def _attribute(tag: bytes, name: str) -> str:
    found = re.search(rf"""\b{name}=["']([^"']*)""".encode(), tag)
    return found[1].decode() if found else ""


def _place(tag: bytes) -> list[tuple[int, int]]:
    """The cell's row and column, if it gives them."""
    found = re.fullmatch("([A-Z]+)([0-9]+)", _attribute(tag, "r"))
    return [(int(found[2]) - 1, column_number(found[1]))] if found else []
