"""What every launcher in a bundle runs: the `hatmatrix` command, with the examples beside it."""

import os
from pathlib import Path

from hatmatrix.cli import main

folders = [os.environ.get("HATMATRIX_EXAMPLES"), str(Path(__file__).parent.parent / "examples")]
os.environ["HATMATRIX_EXAMPLES"] = os.pathsep.join(filter(None, folders))
raise SystemExit(main())
