"""Data in, from files, the clipboard and Python; documents out to disk and back."""

from hatmatrix.files.disk import write_bytes
from hatmatrix.files.examples import Example, examples, load_example
from hatmatrix.files.importing.options import Ambiguous, Choice, Options
from hatmatrix.files.loading import Loaded, Pasted, load, read_clipboard
from hatmatrix.files.saved import SUFFIX, save

__all__ = [
    "SUFFIX",
    "Ambiguous",
    "Choice",
    "Example",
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
