"""From `assign` to `check --against`, as an instructor and a class would use them."""

import io
import json
import os
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from homework.classroom import OUT_OF, TASKS, hand_in, solved, surprises
from pypdf import PdfReader

from hatmatrix import limits
from hatmatrix.document.document import Answer, ProblemSeed
from hatmatrix.document.problems import problems_of, turn_to
from hatmatrix.document.tasks import Task
from hatmatrix.files import load, load_example, save
from hatmatrix.homework import Assignment, IssueRecord, issue, mark_class, read_roster
from hatmatrix.practice import Exercise, make_problem, make_skill_problem
from hatmatrix.practice.right_answers import right_answer
from hatmatrix.progress import watching

IDS = [f"{k:05}" for k in range(24)]


def everything(folder="."):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def done(student, slip=0, **changes):
    fields = json.loads(Path(f"hw/students/{student}.hatmatrix").read_bytes())
    return json.dumps(fields | {"answers": solved(fields, slip)} | changes)


def put(**files):
    Path("in").mkdir(exist_ok=True)
    for name, text in files.items():
        Path(f"in/{name}.hatmatrix").write_text(text)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def outcomes(reply):
    return [(student["score"], *student["flags"]) for student in reply["students"]]


@pytest.mark.parametrize("data", ["line.csv", "--example=duke-forest"])
def test_every_mark_and_flag(assign, marked, data):
    assert assign(IDS, data=data)[0] == 0
    expected, unread = hand_in(Path("hw"), Path("in"), IDS)
    reply = marked()
    assert surprises(reply, expected, unread) == []
    assert reply["students"][0]["file"] == "00000.hatmatrix"
    assert "at most 2 MB" in reply["reasons"]["00008.hatmatrix"]
    assert "00007.hatmatrix" in reply["students"][7]["notes"][1]


def test_sheets_go_to_students_and_keys_do_not(assign, marked, run):
    assert assign(["ada", "bob"], "--paper", "a4", "--question", "Fit a line.")[0] == 0
    names = sorted(path.name for path in Path("hw/students").iterdir())
    assert names == ["ada.hatmatrix", "ada.pdf", "bob.hatmatrix", "bob.pdf"]
    assert "Fit a line." in PdfReader("hw/students/ada.pdf").pages[0].extract_text()
    assert Path("hw/instructor/keys.pdf").is_file()
    assert marked("hw")["unread"] == []
    put(ada=done("ada"))
    marked("in", "--feedback", "back")
    assert "6.5 of 6.5" in PdfReader("back/ada-feedback.pdf").pages[0].extract_text()


def test_the_table_has_rates_and_mistakes(assign, run):
    assign(["ada", "bob", "cy"])
    backwards = json.loads(done("bob"))["answers"]["line"]["rows"][::-1]
    put(ada=done("ada"), bob=done("bob", answers={"line": {"rows": backwards}}))
    lines = run("check", "in", "--against", "hw")[1].splitlines()
    assert [line.split() for line in lines[1:5]] == [
        ["ada", "3", "2", "1.5", "6.5/6.5"],
        ["bob", "0", "-", "-", "0/6.5"],
        ["cy", "-", "-", "-", "-", "missing"],
        ["success", "50%", "50%", "50%"],
    ]
    assert "1 student: coefficients" in lines[-1]


def test_the_newest_of_two_files_with_answers_counts(assign, marked):
    assign(["ada"])
    put(first=done("ada", slip=9), second=done("ada"), blank=done("ada", answers={}))
    for when, name in enumerate(["first", "second", "blank"], 1):
        os.utime(f"in/{name}.hatmatrix", (when, when))
    reply = marked()
    assert outcomes(reply) == [(OUT_OF, "duplicate")]
    assert reply["unread"] == ["blank.hatmatrix", "first.hatmatrix"]
    assert "first.hatmatrix (which would score 3.5)" in reply["students"][0]["notes"][0]


def test_a_classmates_file_with_the_id_rewritten(assign, marked):
    assign(["ada", "bob"])
    put(ada=done("ada"), bob=done("ada").replace('"ada"', '"bob"'))
    ada, bob = marked()["students"]
    assert (ada["flags"], bob["flags"]) == (["duplicate"], ["changed", "duplicate"])
    assert bob["score"] < OUT_OF


def test_with_the_same_numbers_shared_wrong_answers_are_noted_and_not_flagged(assign, marked):
    assign(["a", "b", "c", "d"], "--numbers", "same")
    odd = {"line": {"rows": [["3.17"], ["0.59"]]}, "sse": {"rows": [["81.3"]]}}
    put(a=done("a"), b=done("b"), c=done("c", answers=odd), d=done("d", answers=odd))
    assert outcomes(marked()) == [(OUT_OF,), (OUT_OF,), (0,), (0,)]
    notes = [" ".join(each["notes"]) for each in marked()["students"]]
    assert notes[0] == "" and notes[2].startswith("The same wrong answers as")


@pytest.mark.parametrize(
    ("answer", "advice"),
    [("beta", "type betahat"), ("Var(betahat)", "use MSE"), ("a + SSE", "number for “a”")],
)
def test_an_answer_with_letters_in_it_is_refused_with_what_to_type(assign, answer, advice):
    Path("tasks.json").write_text(json.dumps([{"name": "q", "ask": "?", "answer": answer}]))
    status, _, err = assign(["ada"])
    assert status == 2 and advice in err


def test_follow_through_names_a_part_by_the_number_that_the_student_sees(assign, marked):
    tasks = [
        {"name": name, "ask": "?", "answer": answer}
        for name, answer in (("part7", "sum(x^3)"), ("part2", "part7/4"))
    ]
    Path("tasks.json").write_text(json.dumps(tasks))
    assign(["ada"])
    put(ada=done("ada", answers={"part7": {"rows": [["-84"]]}, "part2": {"rows": [["-21"]]}}))
    assert "given your own part 1." in marked()["students"][0]["marks"]["part2"]["message"]
    results = mark_class("in", IssueRecord.read(Path("hw")))
    assert [part.label for part in results.parts] == ["Part 1", "Part 2"]


def test_one_slip_that_lands_on_a_classmates_answer_is_not_copying(assign, marked):
    assign(["ada", "bob"])
    ada, bob = (json.loads(done(student))["answers"] for student in ("ada", "bob"))
    put(ada=done("ada"), bob=done("bob", answers=bob | {"sse": ada["sse"]}))
    assert outcomes(marked()) == [(OUT_OF,), (4.5,)]


def test_a_part_may_suit_only_the_sample(assign):
    Path("tasks.json").write_text('[{"name": "hat", "ask": "Find H.", "answer": "H"}]')
    status, _, err = assign(["ada"], data="--example=duke-forest")
    assert status == 2 and "400 entries" in err
    assert assign(["ada"], "--rows", 6, data="--example=duke-forest")[0] == 0


def test_files_of_another_issue_are_not_marked(assign, marked):
    assign(["ada"], "--seed", 2)
    put(ada=done("ada"))
    shutil.rmtree("hw")
    assign(["ada"])
    save(load_example("first-line"), "in/own.hatmatrix")
    reply = marked()
    assert outcomes(reply) == [(0, "missing")] and len(reply["unread"]) == 2
    assert "another issue" in reply["reasons"]["ada.hatmatrix"]


@pytest.mark.parametrize(
    "changes",
    [
        {"formula": "y ~ 0 + x"},
        {"switched_off": [1]},
        {"weights": "x"},
        {"ridge": "1"},
        {"types": {"x": "category"}},
        {"tasks": []},
        {"rows": []},
    ],
    ids=str,
)
def test_any_change_is_flagged_and_changes_no_mark(assign, marked, changes):
    assign(["ada"])
    put(ada=done("ada", **changes))
    assert outcomes(marked()) == [(OUT_OF, "changed")]


@pytest.mark.parametrize(
    "cell", ["1/0", "9^9^9^9", "x" * 100_000, "__import__('os')", "\ud800"], ids=len
)
def test_a_wild_answer_is_only_wrong(assign, marked, cell):
    assign(["ada"])
    answers = json.loads(done("ada"))["answers"] | {"variance": {"rows": [[cell]]}}
    put(ada=done("ada", answers=answers | {"extra": {"rows": [["1"]]}}))
    assert outcomes(marked()) == [(5,)]


def test_overrides_survive_marking_again(assign, marked, run):
    assign(["ada", "bob"])
    put(ada=done("ada", slip=9))
    marked("in", "--override", "ada", "line", "2,5", "--override", "bob", "total", 4)
    assert outcomes(marked()) == [(6, "overridden"), (4, "missing", "overridden")]
    assert outcomes(marked("in", "--override", "ada", "line", "none"))[0] == (3.5,)
    for wrong in (["ada", "line", 4], ["eve", "line", 1], ["ada", "x", 1], ["ada", "sse", "nan"]):
        assert run("check", "in", "--against", "hw", "--override", *wrong)[0] == 2
    Path("hw/instructor/overrides.json").write_text('{"bob": 4}')
    assert "overrides.json" in run("check", "in", "--against", "hw")[2]


def test_a_course_sites_zip(assign, marked):
    assign(["ada", "bob", "cy", "di"])
    bomb = zipped({"bomb.hatmatrix": b"{" + b" " * 20_000_000})
    deep = zipped({"a.zip": zipped({"b.zip": zipped({"di.hatmatrix": done("di")})})})
    files = {
        "Ada_1_assignsubmission_file_/work.hatmatrix": done("ada").encode("utf-16"),
        "__MACOSX/Ada_1_assignsubmission_file_/._work.hatmatrix": b"\0\5",
        "bob.zip": zipped({"hw/.DS_Store": b"\0", "hw/b.hatmatrix": done("bob")}),
        "../../cy.hatmatrix": done("cy"),
        "/CON": "text",
        "essay.docx": zipped({"word/document.xml": "<p/>"}),
        "torn.zip": bomb[:50],
        "bomb.zip": bomb,
        "bzip.zip": zipped({"d.hatmatrix": done("di")}, zipfile.ZIP_BZIP2),
        "deep.zip": deep,
    }
    Path("all.zip").write_bytes(zipped(files))
    before = everything("..")
    reply = marked("all.zip")
    assert everything("..") == before
    assert outcomes(reply) == [(OUT_OF,)] * 3 + [(0, "missing")]
    assert reply["students"][1]["file"] == "bob.zip/hw/b.hatmatrix"
    assert reply["unread"] == [
        *("/CON", "essay.docx", "torn.zip", "bomb.zip/bomb.hatmatrix"),
        *("bzip.zip/d.hatmatrix", "deep.zip/a.zip/b.zip"),
    ]
    assert "200 times its size" in reply["reasons"]["bomb.zip/bomb.hatmatrix"]


def test_one_students_zip_of_zips_does_not_stop_the_marking(assign, marked):
    assign(["ada"])
    leaf = zipped({f"{k}.hatmatrix": b"{" + b" " * 900_000 for k in range(4)})
    bomb = zipped({f"{k}.zip": leaf for k in range(20)})
    Path("all.zip").write_bytes(zipped({"bomb.zip": bomb, "ada.hatmatrix": done("ada")}))
    reply = marked("all.zip")
    assert outcomes(reply) == [(OUT_OF,)] and len(reply["unread"]) < 5
    assert "200 times its size" in reply["reasons"]["bomb.zip"]


def test_too_many_files_are_refused(assign, run, monkeypatch):
    assign(["ada"])
    monkeypatch.setattr(limits, "HANDED_IN_FILES", 3)
    Path("all.zip").write_bytes(zipped(dict.fromkeys("abcd", "text")))
    status, _, err = run("check", "all.zip", "--against", "hw")
    assert status == 2 and "At most 3 files" in err


def test_any_id_gets_a_file_of_its_own_inside_the_folder(assign, marked):
    ids = [
        "../x",
        "CON",
        "nul.txt",
        "ab",
        "AB",
        "/tmp/y",
        "a\\b",
        "c:d",
        "..",
        "é",
        "e\u0301",
        "x" * 200,
    ]
    before = everything("..").keys()
    assert assign(ids)[0] == 0
    new = {path.resolve() for path in everything("..").keys() - before if path.name != "roster.csv"}
    assert all(path.is_relative_to(Path("hw").resolve()) for path in new)
    names = [path.name for path in Path("hw/students").iterdir()]
    assert len({name.casefold() for name in names}) == len(ids) and "ab.hatmatrix" in names
    assert not any(name.lower().startswith((".", "con.", "nul.")) for name in names)
    reply = marked("hw/students")
    assert [each["id"] for each in reply["students"] if each["file"]] == ids


def test_a_late_student_changes_nothing_for_the_others(assign, marked):
    assign(IDS[:5])
    before = everything("hw")
    assert "nothing was written" in assign(IDS[:5])[1] and everything("hw") == before
    assert "1 student" in assign(["late", *IDS[:5]])[1]
    after = everything("hw")
    assert [path.name for path in before if before[path] != after[path]] == ["record.json"]
    put(late=done("late"))
    assert outcomes(marked())[-1] == (OUT_OF,)
    assign([*IDS[:5], "late"], to="again")
    assert list(map(Path.read_bytes, sorted(Path("again/students").iterdir()))) == list(
        map(Path.read_bytes, sorted(Path("hw/students").iterdir()))
    )


@pytest.mark.parametrize("option", [("--seed", 2), ("--title", "Other"), ("--numbers", "same")])
def test_an_earlier_issue_is_never_replaced(assign, option):
    assign(["ada"])
    before = everything("hw")
    status, _, err = assign(["ada", "bob"], *option)
    assert status == 2 and "earlier issue" in err and everything("hw") == before


def test_a_folder_with_other_work_is_left_alone(assign):
    Path("hw/students").mkdir(parents=True)
    Path("hw/students/ada.hatmatrix").write_text("mine")
    assert assign(["ada"])[0] == 2 and len(everything("hw")) == 2
    assert "cannot be used as a folder" in assign(["ada"], to="line.csv")[2]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("1/(y[1] - 3)", "With the numbers for"),
        ("inv(X)", "“odd”"),
        ("", "“odd”"),
        ("x +", "“odd”"),
    ],
)
def test_a_part_that_fails_is_caught_at_issue(assign, answer, words):
    Path("tasks.json").write_text(
        json.dumps([*TASKS, {"name": "odd", "ask": "", "answer": answer}])
    )
    status, _, err = assign(IDS)
    assert status == 2 and words in err and "“odd”" in err and not Path("hw").exists()


def test_cancelling_at_any_point_leaves_nothing(assign):
    assign(["ada", "bob"], "--numbers", "same")
    assignment, roster = IssueRecord.read("hw").assignment, read_roster("roster.csv")
    calls = []
    with watching(lambda *progress: calls.append(progress)):
        issue(assignment, roster, "whole")
    shares = [done / total for done, total in calls if total]
    assert shares == sorted(shares) and shares[0] < shares[-1]

    def cancel_at(last):
        left = iter(range(last))
        return lambda *_: next(left)

    for last in (0, len(calls) // 2, len(calls) - 2, len(calls) - 1):
        with watching(cancel_at(last)), pytest.raises(StopIteration):
            issue(assignment, roster, "new/folder")
        assert not Path("new").exists()


def test_several_problems_in_one_file(run):
    own = replace(
        load_example("two-groups"),
        tasks=(Task("b", "Find β̂.", "betahat", 2),),
        calculator=("betahat",),
        answers={"b": Answer((("1",),))},
    )
    problems = (own, make_problem("line", 1).document, make_skill_problem("leverages", 1).document)
    save(Assignment("Week 3", problems).document, "week.hatmatrix")
    assert Assignment.of(load("week.hatmatrix").document) == Assignment("Week 3", problems)
    Path("r.csv").write_text("id,name\n1,Ada\n2,Bob\n")
    assert (
        run("assign", "week.hatmatrix", "--roster", "r.csv", "-o", "hw", "--paper", "none")[0] == 0
    )
    ada, bob = (load(f"hw/students/{k}.hatmatrix").document for k in (1, 2))
    assert (ada.student.name, ada.calculator, ada.answers) == ("Ada", (), {})
    assert all(a.table != b.table for a, b in zip(problems_of(ada), problems_of(bob), strict=True))
    for position in (2, 0, 1):
        ada = turn_to(ada, position)
        exercise = Exercise.of(ada)
        ada = replace(ada, answers={t.name: right_answer(exercise, t) for t in exercise.tasks})
    Path("in").mkdir()
    save(ada, "in/mine.hatmatrix")
    results = mark_class("in", IssueRecord.read("hw"))
    result = results.students[0]
    assert result.score == result.out_of > 11 and not result.flags
    assert [part.key for part in results.parts[:2]] == ["1.b", "2.xtx"]
    assert problems_of(results.working(result)) == problems_of(ada)


def test_without_tasks_the_steps_that_can_be_typed_are_asked(run):
    Path("r.csv").write_text("id\nada\n")
    run("assign", "--example", "duke-forest", "--roster", "r.csv", "-o", "hw", "--paper", "none")
    names = [task.name for task in load("hw/students/ada.hatmatrix").document.tasks]
    assert names == ["xtx", "xty", "xtx_inv", "beta", "sse"]


@pytest.mark.parametrize("text", ["", "{", "[]", "[1]", '[{"name": "a"}]', "[" * 100_000], ids=len)
def test_a_bad_file_of_tasks(assign, text):
    Path("tasks.json").write_text(text)
    status, _, err = assign(["ada"])
    assert status == 2 and "“tasks.json” cannot be read" in err


@pytest.mark.parametrize("name", ["record.json", "assignment.hatmatrix", "issued/ada.hatmatrix"])
def test_a_damaged_record_gives_no_marks(assign, run, name):
    assign(["ada"])
    Path("hw/instructor", name).write_text("[]")
    status, _, err = run("check", "hw/students", "--against", "hw")
    assert status == 2 and "record of what was issued" in err


def test_a_plain_folder_gives_no_score_to_a_changed_problem(run):
    problem = make_problem("line", 7).document
    problem = replace(problem, answers={"xtx": Answer((("1", "1"), ("1", "1")))})
    one_row = problem.table.delete_rows(range(1, problem.table.row_count))
    documents = {
        "changed": replace(problem, table=one_row),
        "model": replace(problem, formula="y ~ 1"),
        "older": replace(problem, table=one_row, problem=None, title="A straight line, seed 7"),
        "oldest": replace(problem, table=one_row, problem=ProblemSeed("parabola", 7)),
        "own": replace(problem, problem=None, title=""),
        "whole": problem,
    }
    Path("in").mkdir()
    for name, document in documents.items():
        save(document, f"in/{name}.hatmatrix")
    found = json.loads(run("check", "in", "--json")[1])["documents"]
    assert [(each["score"], *each["flags"]) for each in found] == [
        *[(None, "changed")] * 4,
        *((0, "unverified"), (0,)),
    ]
    assert "Cannot tell whether the data was changed: own.hatmatrix." in run("check", "in")[1]


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("null([1 2 3; 2 4 7])", [["6"], ["-3"], ["0"]], [["2"], ["1"], ["0"]]),
        ("col([1 2; 3 6])", [["-1/3"], ["-1"]], [["1"], ["2"]]),
        ("col([1 2; 3 6])", [["2", ""], ["6", ""]], [["2", "1"], ["6", ""]]),
        ("row([1 2; 3 5])", [["1", "0"], ["0", "1"]], [["1"], ["2"]]),
        ("null([1 2; 3 5])", [["none"]], [["1"], ["2"]]),
    ],
)
def test_any_basis_answers_a_part_that_asks_for_a_space(assign, marked, answer, right, wrong):
    Path("tasks.json").write_text(json.dumps([{"name": "q", "ask": "?", "answer": answer}]))
    assign(["ada", "bob"], "--numbers", "same", "--paper", "none")
    for student, rows in (("ada", right), ("bob", wrong)):
        put(**{student: done(student, answers={"q": {"rows": rows}})})
    assert outcomes(marked()) == [(1,), (0,)]
