"""Rosters as course sites export them, and the marks written back."""

import json
from pathlib import Path

import openpyxl
import pytest
import xlwt
from homework.classroom import solved

from hatmatrix import limits
from hatmatrix.errors import UserError
from hatmatrix.files import Ambiguous
from hatmatrix.homework import read_roster

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (41),Current Score{}
,,,,,Manual Posting,{}
    Points Possible,,,,,10.00,(read only){}
"Lee, Zoë",007,A1,zl,S1,9.50,95{}
"O'Neil, Max",12,A2,mo,S1,,{}
"Student, Test",99,,f00d,S1,,{}
"""
MOODLE = """\
First name;Last name;ID number;Email address;Assignment: Lines (Real);Quiz: One (Real)\r
Zoë;Lee;;007;{};9,50\r
Max;O'Neil;;12;-;-\r
"""
BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Lines [Total Pts: 6.5 Score] |81"
"Lee"\t"Zoë"\t"zl"\t"007"\t"{}"
"O'Neil"\t"Max"\t"mo"\t"12"\t""
"Prof_PreviewUser"\t"A"\t"prof_previewuser"\t""\t""
"""
BRIGHTSPACE = """\
OrgDefinedId,Last Name,First Name,{}End-of-Line Indicator\r
#007,Lee,Zoë,{}#\r
#12,O'Neil,Max,{}#\r
"""
DRESSED = "sep=|\nSTAT 210\n\nname|id{}\nZoë Lee|007{}\nMax O'Neil|12{}\n\nExported on: Monday\n"
EXPORTS = {
    "canvas.csv": (CANVAS, "utf-8", [",Lines", ",", ",6.5", ",6.5", ",", ","]),
    "moodle.csv": (MOODLE, "cp1252", ["6,5"]),
    "blackboard.xls": ("\ufeff" + BLACKBOARD, "utf-16-le", ["6.5"]),
    "brightspace.csv": ("\ufeff" + BRIGHTSPACE, "utf-8", ["Lines Points Grade,", "6.5,", ","]),
    "dressed.txt": (DRESSED, "utf-8", ["|Lines", "|6.5", "|"]),
}


def answer(stem):
    fields = json.loads(Path(f"hw/students/{stem}.hatmatrix").read_bytes())
    Path("in").mkdir(exist_ok=True)
    Path(f"in/{stem}.hatmatrix").write_text(json.dumps(fields | {"answers": solved(fields)}))


def roster_of(text, tmp_path, *arguments):
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    return read_roster(tmp_path / "r.csv", *arguments)


@pytest.mark.parametrize("name", EXPORTS)
def test_the_export_comes_back_byte_for_byte_with_the_marks(assign, marked, name):
    template, encoding, marks = EXPORTS[name]
    Path(name).write_bytes(template.format(*[""] * len(marks)).encode(encoding))
    assert assign(name)[0] == 0
    answer("007")
    students = marked("in", "-o", f"marks-{name}")["students"]
    assert [each["id"] for each in students] == ["007", "12"]
    assert students[0]["name"] in ("Zoë Lee", "Lee, Zoë")
    assert Path(f"marks-{name}").read_bytes() == template.format(*marks).encode(encoding)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("id\n1\n01\n1.0\n1e3\nNA\n", ["1", "01", "1.0", "1e3", "NA"]),
        ('name, id\n"Lee, Z", "7"\n,\nname, id\n"Ray, M", "8"\n', ["7", "8"]),
        ('ID,Name\n="007",Total\n8,Max\nAverage,\n', ["007", "8"]),
        ("```csv\nid,name\n1,Max\n```\n", ["1"]),
        ("id;name\n1;Lee, Zoë, Jr\n2\n", ["1", "2"]),
        ("| id | name |\n|---|---|\n| 07 | Zoë |\n| 08 | Max |\n", ["07", "08"]),
        ("id  name\n07  Zoë\n08  Max\n", ["07", "08"]),
        ("Course,ID\nid,name,section\n5,Zoë,A\n", ["5"]),
        ("id\n#1\n# the late ones\n-3\n", ["#1", "-3"]),
    ],
)
def test_ids_stay_as_they_are_written(tmp_path, text, ids):
    assert [student.id for student in roster_of(text, tmp_path).students] == ids


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("id,name\n", "no students"),
        ("id,name\n1,A\n1,B\n", "Rows 2 and 3 have the same id"),
        ("id,name\n1,A\n,B\n3,C\n", "Row 3 has nothing under “id”"),
        ("id,name\n1,A\n,Bea Cole\n", "Row 3 has nothing"),
        ('id,name\n1,"A\n2,B\n', "never closed"),
        ("id\n" + "\n".join(map(str, range(limits.STUDENTS + 1))), "at most 5,000 students"),
        ("id\n" + "\n".join(map(str, range(99_000))), "at most 5,000 students"),
    ],
    ids=range(8),
)
def test_no_student_is_lost_silently(tmp_path, text, words):
    with pytest.raises(UserError, match=words):
        roster_of(text, tmp_path)


def test_the_column_of_ids_is_asked_for(tmp_path):
    text = "Matrikel;Name\n01;Lee, Zoë\n"
    with pytest.raises(Ambiguous, match="--id Matrikel or --id Name"):
        roster_of(text, tmp_path)
    assert str(roster_of(text, tmp_path, "matrikel").students[0]) == "Lee, Zoë (01)"


def test_names_stay_text(assign, marked):
    names = ["=1+1", "@SUM(A1)", "+A1", "-A1"]
    Path("r.csv").write_text(
        "id,name,bonus\n" + "".join(f"{k},{n},-1\n" for k, n in enumerate(names))
    )
    assign("r.csv")
    answer("0")
    assert [each["name"] for each in marked("in", "-o", "m.csv")["students"]] == names
    assert Path("m.csv").read_text().split()[1:3] == ["0,'=1+1,-1,6.5", "1,'@SUM(A1),-1,"]
    marked("in", "-o", "m.xlsx")
    cells = [row[1] for row in openpyxl.load_workbook("m.xlsx").active.iter_rows(min_row=2)]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in names]


def test_a_workbook_keeps_its_sheets_and_formats(assign, marked):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Grades")
    for place, value in {
        "B2": "id",
        "C2": "Quiz",
        "B3": "007",
        "C3": 0.5,
        "B4": 12,
        "C4": 1,
    }.items():
        sheet[place] = value
    sheet["C3"].number_format = "0%"
    book.save("r.xlsx")
    assert assign("r.xlsx")[0] == 0
    answer("12")
    marked("in", "-o", "m.xlsx")
    back = openpyxl.load_workbook("m.xlsx")
    assert back.sheetnames == ["Sheet", "Grades"] and back["Grades"]["C3"].number_format == "0%"
    assert [row[1:] for row in back["Grades"].values][1:] == [
        ("id", "Quiz", "Lines"),
        ("007", 0.5, None),
        (12, 1, 6.5),
    ]


def test_an_old_workbook_comes_back_as_a_new_one(assign, marked, run):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Class")
    for i, row in enumerate([("id", "Quiz"), ("007", 2.5)]):
        for j, value in enumerate(row):
            sheet.write(i, j, value)
    book.save("r.xls")
    assign("r.xls")
    answer("007")
    assert run("check", "in", "--against", "hw", "-o", "m.xls")[0] == 2
    marked("in", "-o", "m.xlsx")
    assert list(openpyxl.load_workbook("m.xlsx").active.values)[1] == ("007", 2.5, 6.5)


def test_a_newer_export_is_filled_in_and_loses_no_mark(assign, marked):
    assign(["ada", "bob", "cy"])
    answer("ada"), answer("bob")
    Path("new.csv").write_text("id,HW 3 (77),Exam\ncy,1,50\nada,,60\n")
    marked("in", "-o", "m.csv", "--roster", "new.csv", "--column", "hw 3")
    assert Path("m.csv").read_text().split("\n")[1:] == ["cy,1,50", "ada,6.5,60", "bob,6.5,", ""]


@pytest.mark.parametrize(
    "target",
    [
        "roster.csv",
        "moved.csv",
        "hw/instructor/roster-1.csv",
        "hw/instructor/record.json",
        "in/ada.hatmatrix",
    ],
)
def test_the_marks_replace_neither_the_roster_nor_any_work(assign, run, target):
    assign(["ada"])
    answer("ada")
    Path("moved.csv").write_bytes(Path("roster.csv").read_bytes())
    Path("roster.csv").write_text("id\nada\nedited since\n")
    before = Path(target).read_bytes()
    assert run("check", "in", "--against", "hw", "-o", target)[0] == 2
    assert Path(target).read_bytes() == before


def test_an_earlier_column_of_the_same_name_keeps_its_marks(assign, marked):
    Path("r.csv").write_text("id,Lines\nada,4\n")
    assign("r.csv")
    answer("ada")
    marked("in", "-o", "m.csv")
    assert Path("m.csv").read_text() == "id,Lines,Lines 2\nada,4,6.5\n"


def test_moodles_grading_worksheet_gets_the_marks_under_grade(assign, marked):
    sheet = "Identifier,Status,Grade,Maximum Grade\nParticipant 8,Submitted,{},6.50\n"
    Path("r.csv").write_text(sheet.format(""))
    assert assign("r.csv")[0] == 0
    answer("Participant 8")
    marked("in", "-o", "m.csv")
    assert Path("m.csv").read_text() == sheet.format("6.5")


@pytest.mark.parametrize(
    ("cell", "written"),
    [("Needs Grading", "1,6.5"), ("EX", "1,6.5"), ("B+", "1,B+,6.5"), ("0", "1,0,6.5")],
)
def test_only_a_real_mark_keeps_the_marks_out_of_their_column(assign, marked, cell, written):
    Path("r.csv").write_text(f"id,Lines [Total Pts: 6.5 Score] |3\n1,{cell}\n")
    assign("r.csv")
    answer("1")
    marked("in", "-o", "m.csv")
    assert Path("m.csv").read_text().splitlines()[1] == written
