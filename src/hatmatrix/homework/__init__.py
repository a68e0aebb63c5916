"""An instructor's assignment: issued to a roster, marked, and written back to the gradebook."""

from hatmatrix.homework.assignment import Assignment, AssignmentPart
from hatmatrix.homework.dealing import preview
from hatmatrix.homework.issuing import Issued, issue
from hatmatrix.homework.marking import mark_class
from hatmatrix.homework.marks_file import marks_suffix, write_marks
from hatmatrix.homework.overrides import override
from hatmatrix.homework.record import IssueRecord
from hatmatrix.homework.results import TOTAL, ClassResults, Flag, StudentResult
from hatmatrix.homework.roster import Roster, read_roster
from hatmatrix.homework.variants.sources import OwnNumbers, numbers_of

__all__ = [
    "TOTAL",
    "Assignment",
    "AssignmentPart",
    "ClassResults",
    "Flag",
    "IssueRecord",
    "Issued",
    "OwnNumbers",
    "Roster",
    "StudentResult",
    "issue",
    "mark_class",
    "marks_suffix",
    "numbers_of",
    "override",
    "preview",
    "read_roster",
    "write_marks",
]
