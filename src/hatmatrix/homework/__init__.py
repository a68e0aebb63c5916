"""An instructor's assignment: issued to a roster, marked, and written back to the gradebook.

The names here are loaded on demand, so that marking does not wait for what only issuing needs.
"""

from typing import TYPE_CHECKING

from hatmatrix.lazy import names_on_demand

if TYPE_CHECKING:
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
else:
    __getattr__ = names_on_demand(
        __name__,
        {
            "assignment": "Assignment AssignmentPart",
            "dealing": "preview",
            "issuing": "Issued issue",
            "marking": "mark_class",
            "marks_file": "marks_suffix write_marks",
            "overrides": "override",
            "record": "IssueRecord",
            "results": "TOTAL ClassResults Flag StudentResult",
            "roster": "Roster read_roster",
            "variants.sources": "OwnNumbers numbers_of",
        },
    )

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
