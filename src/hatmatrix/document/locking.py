"""What a student may not change in a document that was issued to them."""

from hatmatrix.document.document import Document
from hatmatrix.document.problems import problems_of, without_work
from hatmatrix.errors import UserError

LOCKED = (
    "This is homework, so its data and model are locked: your answers will be marked against "
    "the numbers that you were given."
)
_WORDING_LOCKED = "This is homework, so its wording and notation stay as your instructor set them."


class Locked(UserError):
    """An edit was refused because the document is homework."""


def check_lock(before: Document, after: Document) -> None:
    """Raises Locked if an issued document has changed in more than the student's own work."""
    if before.student is None:
        return
    given, now = (list(map(without_work, problems_of(each))) for each in (before, after))
    if given == now and before.student == after.student:
        return
    is_wording = before.notation != after.notation or before.has_same_fit(after)
    raise Locked(_WORDING_LOCKED if is_wording else LOCKED)
