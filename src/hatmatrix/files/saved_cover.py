"""An assignment's cover as JSON."""

from typing import Any

from hatmatrix.document.assignment import Cover, Feedback, Student

_TYPES = {
    "title": (str,),
    "feedback": (str,),
    "own_numbers": (bool,),
    "sample_rows": (int, type(None)),
    "student": (dict, type(None)),
    "issue": (str,),
    "position": (int,),
}


def is_cover(value: object) -> bool:
    if not isinstance(value, dict):
        return value is None
    return (
        all(type(value[name]) in kinds for name, kinds in _TYPES.items() if name in value)
        and value.get("feedback", Feedback.HINTS) in tuple(Feedback)
        and (value.get("student") is None or _is_student(value["student"]))
    )


def read_cover(value: dict[str, Any] | None) -> Cover | None:
    if value is None:
        return None
    fields = {name: value[name] for name in _TYPES if name in value}
    fields["feedback"] = Feedback(value.get("feedback", Feedback.HINTS))
    if student := value.get("student"):
        fields["student"] = Student(student["id"], student.get("name", ""))
    return Cover(**fields)


def _is_student(value: dict[str, object]) -> bool:
    return isinstance(value.get("id"), str) and isinstance(value.get("name", ""), str)
