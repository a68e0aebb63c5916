"""Typst in a process of its own. Run as a program, this module is that process.

Typst cannot be interrupted, and it keeps about 10 MB for each page of mathematics that it has set.
A process can be ended at any moment, and its memory goes with it.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hatmatrix.errors import UserError
from hatmatrix.files.processes import run_module

_SYSTEM_FONTS, _TAGS = "--system-fonts", "--tags"


def compile_apart(source: str, *, system_fonts: bool, tags: bool) -> bytes:
    """The PDF of `source`. `tags` gives it the structure that a screen reader follows."""
    options = [flag for flag, on in ((_SYSTEM_FONTS, system_fonts), (_TAGS, tags)) if on]
    try:
        with TemporaryDirectory(prefix="hatmatrix-", ignore_cleanup_errors=True) as folder:
            path = Path(folder, "pages.typ")
            path.write_text(source, encoding="utf-8", newline="")
            _run([str(path), *options], log=Path(folder, "errors.txt"))
            return path.with_suffix(".pdf").read_bytes()
    except OSError as error:
        raise UserError(f"The pages could not be set. {error.strerror}.") from None


def _run(arguments: list[str], log: Path) -> None:
    if not run_module(__name__, arguments, log):
        last_words = log.read_text(errors="replace").strip().rpartition("\n")[2]
        raise UserError(f"The pages could not be set. {last_words or 'Memory may have run out.'}")


def _main(path: Path, options: list[str]) -> None:
    import typst

    compiler = typst.Compiler(ignore_system_fonts=_SYSTEM_FONTS not in options)
    pdf = compiler.compile(path.read_bytes(), format="pdf", pdf_tags=_TAGS in options)
    assert isinstance(pdf, bytes)
    path.with_suffix(".pdf").write_bytes(pdf)


if __name__ == "__main__":
    _main(Path(sys.argv[1]), sys.argv[2:])
