"""The student's work as an immutable value, the pure edits to it, and their history."""

from hatmatrix.document.default_model import default_formula
from hatmatrix.document.document import Document, new_document
from hatmatrix.document.history import History
from hatmatrix.document.table import RowBlock, Table

__all__ = ["Document", "History", "RowBlock", "Table", "default_formula", "new_document"]
