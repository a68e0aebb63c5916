"""The marks of a folder of documents, each on the data that is in it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from hatmatrix.document import Document
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError, quoted
from hatmatrix.files import SUFFIX, load
from hatmatrix.notation import Notation, counted, listed
from hatmatrix.practice.exercise import tasks_of
from hatmatrix.practice.marking import mark_document, score
from hatmatrix.practice.mistakes import MISTAKES
from hatmatrix.practice.origins import DataOrigin, origin_of
from hatmatrix.practice.verdicts import AnswerMark
from hatmatrix.progress import holding, paced


@dataclass(frozen=True)
class MarkedDocument:
    """The marks of one student's document."""

    file: str
    title: str
    notation: Notation
    tasks: tuple[Task, ...]
    marks: Mapping[str, AnswerMark]
    origin: DataOrigin
    is_issued: bool

    @property
    def score(self) -> float | None:
        """None for a generated problem that was changed."""
        if self.origin is DataOrigin.CHANGED:
            return None
        return score(self.tasks, self.marks)

    @property
    def out_of(self) -> float:
        return sum(task.points for task in self.tasks)


@dataclass(frozen=True)
class ClassMarks:
    """The marks of every document in a folder."""

    documents: list[MarkedDocument]
    damaged: dict[str, str]
    """Why each file that could not be marked could not be."""

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        return commonest_mistakes(marked.marks for marked in self.documents)

    @property
    def notation(self) -> Notation:
        """The one that most of the documents use."""
        used = Counter(marked.notation for marked in self.documents)
        return max(used, key=used.__getitem__, default=Notation())

    @property
    def labels(self) -> dict[str, str]:
        """By name, what to call each task that any document has."""
        notation = self.notation
        usual_first = sorted(self.documents, key=lambda marked: marked.notation != notation)
        labels: dict[str, str] = {}
        for task in (task for marked in usual_first for task in marked.tasks):
            labels.setdefault(task.name, task.title)
        return labels

    def remarks(self, notation: Notation) -> list[str]:
        """The lines that go under the table."""
        lines = []
        if changed := self._files(DataOrigin.CHANGED):
            lines += [f"No score, since the generated problem was changed: {changed}.", ""]
        if unknown := self._files(DataOrigin.UNKNOWN):
            lines.append(f"Cannot tell whether the data was changed: {unknown}.")
            if any(marked.is_issued for marked in self.documents):
                lines.append("Mark an assignment against the folder that it was issued to.")
            lines.append("")
        return lines + closing_remarks(self.mistakes, self.damaged, notation)

    def to_json(self) -> dict[str, object]:
        flags = {DataOrigin.CHANGED: ["changed"], DataOrigin.UNKNOWN: ["unverified"]}
        return {
            "documents": [
                {
                    "file": marked.file,
                    "title": marked.title,
                    "score": marked.score,
                    "out_of": marked.out_of,
                    "flags": flags.get(marked.origin, []),
                    "marks": {key: found.to_json() for key, found in marked.marks.items()},
                }
                for marked in self.documents
            ],
            "mistakes": dict(self.mistakes),
            "damaged": self.damaged,
        }

    def _files(self, origin: DataOrigin) -> str:
        files = [marked.file for marked in self.documents if marked.origin is origin]
        return listed(files) if files else ""


def commonest_mistakes(papers: Iterable[Mapping[str, AnswerMark]]) -> list[tuple[str, int]]:
    """Each mistake's name with the number of students who made it, the commonest first."""
    made = ({found.mistake for found in marks.values()} for marks in papers)
    return Counter(name for names in made for name in sorted(filter(None, names))).most_common()


def closing_remarks(
    mistakes: list[tuple[str, int]],
    unmarked: Mapping[str, str],
    notation: Notation,
    parts: Mapping[str, list[str]] | None = None,
) -> list[str]:
    """`parts` has, for each mistake, the labels of those that it was made in."""
    lines = ["Commonest mistakes"] if mistakes else ["No known mistake was found."]
    for name, count in mistakes:
        where = f" (in {listed(parts[name])})" if parts else ""
        lines.append(f"  {counted(count, 'student')}: {MISTAKES[name].title.say(notation)}{where}")
    if unmarked:
        lines += ["", "Not marked"]
    for name, reason in unmarked.items():
        lines.append(f"  {name}: {reason.replace(f'{quoted(Path(name).name)} is', 'It is', 1)}")
    return lines


def mark_folder(folder: Path, notation: Notation | None = None) -> ClassMarks:
    """Includes subfolders, as course sites make one for each student.

    Messages are in each document's own notation, unless one is given.
    """
    paths = sorted(
        path
        for path in folder.rglob("*")
        # A name that starts with a dot is a draft, or a Mac's note about another file.
        if path.suffix.lower() == SUFFIX and not path.name.startswith(".") and path.is_file()
    )
    if not paths:
        raise UserError(f"There are no {SUFFIX} documents in {quoted(folder.resolve().name)}.")
    result = ClassMarks([], {})
    for done, path in enumerate(paced(paths)):
        name = path.relative_to(folder).as_posix()
        try:
            with holding(done, len(paths)):
                result.documents.append(_marked(name, load(path).document, notation))
        except UserError as error:
            result.damaged[name] = str(error)
    return result


def _marked(file: str, document: Document, notation: Notation | None) -> MarkedDocument:
    origin = origin_of(document)
    document = replace(document, notation=notation or document.notation)
    marks = {} if origin is DataOrigin.CHANGED else mark_document(document)
    tasks, is_issued = tasks_of(document), document.student is not None
    return MarkedDocument(file, document.title, document.notation, tasks, marks, origin, is_issued)
