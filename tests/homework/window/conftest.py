import pytest
from homework.classroom import TASKS
from qtpy.QtWidgets import QFileDialog

from hatmatrix.document import Document, Table
from hatmatrix.document.tasks import Task
from hatmatrix.homework import Assignment, issue, read_roster


@pytest.fixture
def point_to(monkeypatch):
    """The system's own file dialogs cannot be driven."""

    def point_to(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))

    return point_to


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "roster.csv"
    path.write_text("name,id,login\nAnn,s1,al\n<b>Bo</b>,s2,bb\nCy,s3,cc\n")
    return path


@pytest.fixture
def issued(tmp_path, roster):
    """The folder of a line through five points, issued to three students."""
    table = Table.of({"x": list("01245"), "y": list("13486")})
    problem = Document(table, "y ~ x", tasks=tuple(Task(**task) for task in TASKS))
    issue(Assignment("Week 3", (problem,)), read_roster(roster), tmp_path / "hw", seed=5)
    return tmp_path / "hw"
