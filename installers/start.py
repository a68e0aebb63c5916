"""What every launcher in a bundle runs: the `hatmatrix` command, with the examples beside it."""

# The first copy of a C library to be loaded serves everyone. These load the bundle's own, before
# Qt can bring in the system's, which may be too old for this Python.
# ruff: noqa: F401, I001
import _bz2
import _ctypes
import _lzma
import pyexpat
import zlib

import os
from pathlib import Path

from hatmatrix.cli import main

folders = [os.environ.get("HATMATRIX_EXAMPLES"), str(Path(__file__).parent.parent / "examples")]
os.environ["HATMATRIX_EXAMPLES"] = os.pathsep.join(filter(None, folders))
raise SystemExit(main())
