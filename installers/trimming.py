"""Takes out of a bundle what the tutor never loads, which is most of Qt."""

import re
import shutil
import subprocess

# qtpy and pyqtgraph import these. Those that the tutor's own source names are added to them.
QT_MODULES = {"QtCore", "QtGui", "QtWidgets", "QtOpenGL", "QtOpenGLWidgets", "QtSvg", "QtTest"}
QT_PLUGINS = ("qwindows", "qmodernwindowsstyle", "qxcb.", "qoffscreen", "compose", "ibus", "qxdg")
# A Wayland window also needs its shell, and a title bar where the desktop draws none.
QT_PLUGINS += ("qwayland", "xdg-shell", "adwaita", "bradient")

UNUSED_IN_PYTHON = (
    *("include", "share", "man", "libs", "Tools", "Scripts", "compiler_compat", "*-conda*-gnu"),
    *("Library/include", "Library/lib", "Library/share", "Library/bin/*.exe", "lib/pkgconfig"),
    *("lib/cmake", "lib/libpython*", "lib/python3.1", "**/*.a", "**/*.pdb", "**/*.pyi"),
    "**/__pycache__",
)
UNUSED_IN_LIBRARY = (
    *("test", "idlelib", "tkinter", "turtledemo", "ensurepip", "venv", "lib2to3", "pydoc_data"),
    *("sqlite3", "curses", "config-*"),
)
UNUSED_EXTENSIONS = (
    *("readline", "_ssl", "_hashlib", "_sqlite3", "_tkinter", "_curses", "_crypt", "nis", "_test"),
)
UNUSED_IN_PACKAGES = (
    *(
        "bin",
        "share",
        "*.dist-info/direct_url.json",
        "pyqtgraph/examples",
        "numpy/f2py",
        "pyqtgraph/icons/peegee",
    ),
    *("numpy/**/tests", "numpy/_core/include", "sympy/**/tests", "sympy/**/benchmarks"),
    *("mpmath/tests", "qtpy/tests", "flint/test", "greenlet/tests", "colorama/tests"),
    *("greenlet/platform", "**/*.c", "**/*.cpp", "**/*.h", "**/*.hpp", "**/*.pyx", "**/*.pxd"),
)


def trim(runtime, site, source):
    extensions = [f"**/{name}*.{suffix}" for name in UNUSED_EXTENSIONS for suffix in ("so", "pyd")]
    unused = [path for pattern in extensions for path in runtime.glob(pattern)]
    unused = [path for path in unused if site not in path.parents]
    unused += [
        path for path in runtime.glob("bin/*") if not re.fullmatch(r"python[\d.]*", path.name)
    ]
    for folder, patterns in (
        (runtime, UNUSED_IN_PYTHON),
        (site.parent, UNUSED_IN_LIBRARY),
        (site, UNUSED_IN_PACKAGES),
    ):
        unused += [path for pattern in patterns for path in folder.glob(pattern)]
    for path in unused:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    code = "".join(path.read_text(encoding="utf-8") for path in source.rglob("*.py"))
    _trim_qt(site / "PySide6", QT_MODULES | set(re.findall(r"qtpy\.(Qt\w+)", code)))


def _trim_qt(qt, modules):
    """Keep the modules and plugins, and every library that they link, however indirectly."""
    files = [path for path in qt.rglob("*") if path.is_file()]
    by_name = {path.name.lower(): path for path in files}
    pending = [path for path in qt.glob("Qt*.*") if path.name.partition(".")[0] in modules]
    pending += [p for p in files if "plugins" in p.parts and any(n in p.name for n in QT_PLUGINS)]
    kept = {*qt.glob("*.py"), *qt.glob("support/*.py")}
    while pending:
        if (path := pending.pop()) not in kept:
            kept.add(path)
            pending += [by_name[name] for name in _linked(path) if name in by_name]
    for path in sorted(qt.rglob("*"), reverse=True):
        if path.is_file() and path not in kept:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def _linked(binary):
    headers = subprocess.check_output(["objdump", "-p", binary], text=True, errors="replace")
    return re.findall(r"(?:needed|dll name:) +(\S+)", headers.lower())
