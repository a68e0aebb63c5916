import json
from dataclasses import replace

import pytest
from practice import pencil

from hatmatrix.cli import main
from hatmatrix.document.document import Answer
from hatmatrix.files import load, save
from hatmatrix.practice import make_problem

PROBLEM = make_problem("line", 7)


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def check(run, tmp_path):
    def check(answers, *options):
        (tmp_path / "data.csv").write_text("x,y\n1,2\n2,5\n3,3\n6,8\n")
        (tmp_path / "answers.json").write_text(answers)
        return run("check", tmp_path / "data.csv", "--answers", tmp_path / "answers.json", *options)

    return check


def test_check_replies_under_each_key(check):
    answers = {
        "xtx": [["4", "12"], [12, 144]],
        "xty": ["18", "69"],
        "xtx_inv": {"factor": "1/432", "rows": [["144", "-12"], ["-12", "4"]]},
        "sse": 4.93,
    }
    status, out, _ = check(json.dumps(answers), "--json")
    reply = json.loads(out)
    assert status == 0 and list(reply) == list(answers)
    assert [found["verdict"] for found in reply.values()] == [
        "wrong",
        "correct",
        "follows",
        "rounded",
    ]
    assert (reply["xtx"]["mistake"], reply["xtx"]["wrong_cells"]) == ("square_of_sum", [[2, 2]])
    assert check(json.dumps(answers))[1].endswith("Start again from xtx.\n")


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ("{", "not JSON"),
        ("[1]", "must hold answers"),
        ('{"slope": "1"}', "“slope”"),
        ('{"beta": ["1", "one"]}', "Entry 2"),
        ('{"beta": []}', "list of numbers"),
        ('{"xtx": [["1"], ["1", "2"]]}', "equally long"),
        ('{"sse": true}', "Give a number"),
        ('{"sse": "1/0"}', "divides by zero"),
    ],
)
def test_a_bad_answers_file_is_refused(check, answers, words):
    status, out, err = check(answers)
    assert (status, out) == (2, "") and words in err


def handed_in(path, **changes):
    answers = {key: pencil.typed(matrix) for key, matrix in pencil.solution(PROBLEM).items()}
    document = replace(PROBLEM.document, answers=answers | changes)
    save(document, path)
    return document


def test_a_saved_document_keeps_its_answers_and_is_marked(run, tmp_path):
    path = tmp_path / "ada.hatmatrix"
    document = handed_in(path, beta=Answer((("17",), ("",)), "1/2"))
    assert load(path).document == document
    reply = json.loads(run("check", path, "--json")[1])
    assert [key for key in reply if reply[key]["verdict"] != "correct"] == ["beta"]


@pytest.mark.parametrize(
    "fields",
    [
        {"exercise": "yes"},
        {"answers": []},
        {"tasks": [{"name": "slope"}]},
        {"answers": {"sse": "1"}},
        {"answers": {"sse": {"rows": []}}},
        {"answers": {"sse": {"rows": [[]]}}},
        {"answers": {"sse": {"rows": [[1]]}}},
        {"answers": {"sse": {"rows": [["1"]], "factor": 2}}},
        {"answers": {"xtx": {"rows": [["1"], ["1", "2"]]}}},
        {"answers": {"hat": {"rows": [["1"] * 50] * 50}}},
    ],
)
def test_damaged_answers_are_refused(run, tmp_path, fields):
    path = tmp_path / "ada.hatmatrix"
    save(PROBLEM.document, path)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))
    status, _, err = run("check", path)
    assert status == 2 and "damaged" in err


def test_a_folder_gives_one_table_and_survives_a_damaged_file(run, tmp_path):
    (tmp_path / "late").mkdir()
    handed_in(tmp_path / "ada.hatmatrix")
    for name in ("bob", "late/cy"):
        handed_in(tmp_path / f"{name}.hatmatrix", sse=Answer((("0",),)))
    (tmp_path / "broken.hatmatrix").write_text("{")
    status, out, _ = run("check", tmp_path)
    rows = [line.split() for line in out.splitlines()[1:4]]
    assert status == 0 and [row[-1] for row in rows] == ["9/9", "8/9", "8/9"]
    assert "2 students: residuals summed unsquared" in out and "broken.hatmatrix" in out
    assert json.loads(run("check", tmp_path, "--json")[1])["mistakes"] == {"residuals_unsquared": 2}


@pytest.mark.parametrize(
    ("line", "verdict"),
    [("-e=Hy-y", "true"), ("H = I", "false"), ("Xy = y", "shape"), ("X ? y", "unreadable")],
)
def test_every_verdict_is_a_result(run, line, verdict):
    status, out, _ = run("verify", line, "--json")
    assert status == 0 and list(json.loads(out)) == ["verdict", "mistake", "message", "holds_if"]
    assert json.loads(out)["verdict"] == verdict


def test_practice_as_json(run):
    problems = json.loads(run("practice", "--kind", "line", "--seed", 7, "--count", 3, "--json")[1])
    assert len(problems) == 3
    assert (problems[0]["columns"], problems[0]["formula"]) == (PROBLEM.columns, "y ~ x")


@pytest.mark.parametrize("options", [("--kind", "cubic"), ("--count", 0), ("--seed", -1)])
def test_practice_refuses_bad_options(run, options):
    assert run("practice", *options)[:2] == (2, "")


def test_an_answer_that_no_task_asks_for_is_named(run, tmp_path):
    path = tmp_path / "ada.hatmatrix"
    save(PROBLEM.document, path)
    answers = {"answers": {"slope": {"rows": [["1"]]}}}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | answers))
    status, _, err = run("check", path)
    assert status == 0 and "Nothing is asked under the name “slope”" in err
