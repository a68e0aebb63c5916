"""The marks of a whole class, from a folder of handed-in documents."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from hatmatrix.errors import UserError, quoted
from hatmatrix.files import SUFFIX, load
from hatmatrix.notation import Notation, counted
from hatmatrix.practice.hand_calculation import STEPS
from hatmatrix.practice.marking import mark_document
from hatmatrix.practice.mistakes import MISTAKES
from hatmatrix.practice.verdicts import AnswerMark
from hatmatrix.progress import holding, paced


@dataclass(frozen=True)
class MarkedDocument:
    """The marks of one student's document."""

    file: str
    title: str
    notation: Notation
    marks: Mapping[str, AnswerMark]

    @property
    def score(self) -> int:
        return sum(found.earned for found in self.marks.values())


@dataclass(frozen=True)
class ClassMarks:
    """The marks of every document in a folder."""

    documents: list[MarkedDocument]
    damaged: dict[str, str]
    """Why each file that could not be marked could not be."""

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """Each mistake's name with the number of students who made it, the commonest first."""
        made = ({found.mistake for found in marked.marks.values()} for marked in self.documents)
        return Counter(name for names in made for name in sorted(filter(None, names))).most_common()

    @property
    def notation(self) -> Notation:
        """The one that most of the documents use."""
        used = Counter(marked.notation for marked in self.documents)
        return max(used, key=used.__getitem__, default=Notation())

    def remarks(self, notation: Notation) -> list[str]:
        """The lines that go under the table."""
        lines = ["Commonest mistakes"] if self.mistakes else ["No known mistake was found."]
        for name, count in self.mistakes:
            lines.append(f"  {counted(count, 'student')}: {MISTAKES[name].title.say(notation)}")
        if self.damaged:
            lines += ["", "Not marked"]
        return lines + [f"  {name}: {reason}" for name, reason in self.damaged.items()]

    def to_json(self) -> dict[str, object]:
        return {
            "documents": [
                {
                    "file": marked.file,
                    "title": marked.title,
                    "score": marked.score,
                    "out_of": len(STEPS),
                    "marks": {key: found.to_json() for key, found in marked.marks.items()},
                }
                for marked in self.documents
            ],
            "mistakes": dict(self.mistakes),
            "damaged": self.damaged,
        }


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
                document = load(path).document
                document = replace(document, notation=notation or document.notation)
                marks = mark_document(document)
            result.documents.append(MarkedDocument(name, document.title, document.notation, marks))
        except UserError as error:
            result.damaged[name] = str(error)
    return result
