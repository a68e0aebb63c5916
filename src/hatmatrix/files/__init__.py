"""Data in, from files, the clipboard and Python; documents out to disk and back."""

from typing import TYPE_CHECKING

from hatmatrix.files.disk import SUFFIX, write_bytes
from hatmatrix.files.examples import Example, examples, load_example
from hatmatrix.files.importing.options import Ambiguous, ImportChoice, Options
from hatmatrix.files.loading import Loaded, Pasted, load, read_clipboard
from hatmatrix.lazy import names_on_demand

if TYPE_CHECKING:
    from hatmatrix.files.saved import save
else:
    # A fit of a data file needs nothing of the saved format.
    __getattr__ = names_on_demand(__name__, {"saved": "save"})

__all__ = [
    "SUFFIX",
    "Ambiguous",
    "Example",
    "ImportChoice",
    "Loaded",
    "Options",
    "Pasted",
    "examples",
    "load",
    "load_example",
    "read_clipboard",
    "save",
    "write_bytes",
]
