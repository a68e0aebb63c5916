"""The marks of a whole class, from a folder of handed-in documents."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from hatmatrix.document.document import ANSWER_KEYS
from hatmatrix.errors import UserError, quoted
from hatmatrix.files import SUFFIX, load
from hatmatrix.notation import Notation, counted
from hatmatrix.practice.marking import Mark, mark_document
from hatmatrix.practice.mistakes import MISTAKES


@dataclass(frozen=True)
class Script:
    """One student's document."""

    file: str
    title: str
    marks: Mapping[str, Mark]

    @property
    def score(self) -> int:
        return sum(found.earned for found in self.marks.values())


@dataclass(frozen=True)
class ClassMarks:
    scripts: list[Script]
    damaged: dict[str, str]
    """Why each file that could not be marked could not be."""

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """Each mistake's name with the number of students who made it, the commonest first."""
        made = ({found.mistake for found in script.marks.values()} for script in self.scripts)
        return Counter(name for names in made for name in sorted(filter(None, names))).most_common()

    def remarks(self, notation: Notation) -> list[str]:
        """The lines that go under the table."""
        lines = ["Commonest mistakes"] if self.mistakes else ["No known mistake was found."]
        for name, count in self.mistakes:
            lines.append(f"  {counted(count, 'student')}: {notation.say(MISTAKES[name].title)}")
        if self.damaged:
            lines += ["", "Not marked"]
        return lines + [f"  {name}: {reason}" for name, reason in self.damaged.items()]

    def to_json(self) -> dict[str, object]:
        return {
            "documents": [
                {
                    "file": script.file,
                    "title": script.title,
                    "score": script.score,
                    "out_of": len(ANSWER_KEYS),
                    "marks": {key: found.to_json() for key, found in script.marks.items()},
                }
                for script in self.scripts
            ],
            "mistakes": dict(self.mistakes),
            "damaged": self.damaged,
        }


def mark_folder(folder: Path) -> ClassMarks:
    """Includes subfolders, as course sites make one for each student."""
    paths = sorted(
        path
        for path in folder.rglob("*")
        # A name that starts with a dot is a draft, or a Mac's note about another file.
        if path.suffix.lower() == SUFFIX and not path.name.startswith(".") and path.is_file()
    )
    if not paths:
        raise UserError(f"There are no {SUFFIX} documents in {quoted(folder.resolve().name)}.")
    result = ClassMarks([], {})
    for path in paths:
        name = path.relative_to(folder).as_posix()
        try:
            document = load(path).document
            result.scripts.append(Script(name, document.title, mark_document(document)))
        except UserError as error:
            result.damaged[name] = str(error)
    return result
