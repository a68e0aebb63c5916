"""The program in one folder with its own Python, which every installer then wraps.

Python comes from conda-forge and the libraries from their wheels, so nothing is compiled and a
Debian machine can build for Windows too.
"""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field

from notices import write_notices
from project import HERE, ROOT, copy_source, manylinux, pins
from trimming import trim

DIST = ROOT / "dist"
ICONS = ROOT / "resources" / "icons"
RUNTIME = "hatmatrix-runtime"
PYTHON = "3.12"

VERSION = re.search(r'__version__ = "(.+)"', (ROOT / "src/hatmatrix/__init__.py").read_text())[1]

# The rest of a conda environment is for what the tutor never does: TLS, databases, Tk, readline.
CONDA_PACKAGES = {"python", "bzip2", "libexpat", "libffi", "liblzma", "libzlib"}
CONDA_PACKAGES |= {"libuuid", "ucrt", "vc14_runtime"}


@dataclass(frozen=True)
class Platform:
    conda: str
    wheels: tuple[str, ...]
    library: str
    """Where the standard library lies within Python's folder."""

    pins: dict[str, str] = field(default_factory=dict)
    """Versions that take the place of those in constraints.txt."""


# Ubuntu 22.04 has glibc 2.35, and Red Hat 9 has 2.34.
LINUX = Platform("linux-64", manylinux("x86_64", 34), f"lib/python{PYTHON}")
# Later versions of Qt need Windows' own ICU, which Wine lacks, so they could not be checked.
WINDOWS = Platform(
    "win-64", ("win_amd64",), "Lib", {"pyside6-essentials": "6.9.3", "shiboken6": "6.9.3"}
)


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, text=True, **options)


def require(**packages):
    """Stop early if a program is missing. Each is given with where to get it."""
    for program, source in {"micromamba": "conda-forge", "objdump": "binutils", **packages}.items():
        if not shutil.which(program.replace("_", "-")):
            sys.exit(f"This build needs {program.replace('_', '-')}, from {source}.")


def report(*packages):
    for package in packages:
        print(f"{package}  {package.stat().st_size / 1e6:.1f} MB")


def build(platform, folder, scratch):
    """Fill `folder` with Python, the tutor, the notices and a place for a course's examples."""
    runtime = folder / RUNTIME
    site = runtime / platform.library / "site-packages"
    python = _environment(LINUX, scratch) / "bin" / "python"
    conda_packages = _copy_python(_environment(platform, scratch), runtime)
    _install(python, platform, site, scratch)
    write_notices(folder / "NOTICES.txt", conda_packages, site)
    trim(runtime, site, ROOT / "src")
    shutil.copy(HERE / "start.py", runtime)
    (folder / "examples").mkdir()
    _compile(python, site, folder)
    DIST.mkdir(exist_ok=True)


def _environment(platform, scratch):
    prefix = scratch / platform.conda
    if not prefix.exists():
        options = ["--platform", platform.conda, "--override-channels", "-c", "conda-forge"]
        run("micromamba", "create", "-qy", "-p", prefix, *options, f"python={PYTHON}", "pip")
    return prefix


def _copy_python(prefix, runtime):
    """Returns conda's record of each package that was copied."""
    records = (json.loads(path.read_text()) for path in sorted(prefix.glob("conda-meta/*.json")))
    records = [record for record in records if record["name"] in CONDA_PACKAGES]
    for name in {name for record in records for name in record["files"]}:
        (runtime / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(prefix / name, runtime / name, follow_symlinks=False)
    return records


def _install(python, platform, site, scratch):
    constraints = scratch / "constraints.txt"
    constraints.write_text(pins(platform.pins))
    source = copy_source(scratch / "source")
    pip = [python, "-I", "-m", "pip", "-qq"]
    run(*pip, "wheel", "--no-deps", "-w", scratch, source)
    options = ["--only-binary=:all:", "--no-compile", "-c", constraints, "--target", site]
    options += [f"--platform={tag}" for tag in platform.wheels]
    run(*pip, "install", *options, *scratch.glob("hatmatrix-*.whl"))
    _check_complete(source, site / "hatmatrix")


def _check_complete(source, package):
    """setuptools leaves out, without a word, a kind of file that pyproject.toml does not name."""
    for folder, installed in {"src/hatmatrix": "", "resources": "resources"}.items():
        for path in (source / folder).rglob("*.*"):
            if not (package / installed / path.relative_to(source / folder)).exists():
                sys.exit(f"The wheel lacks {path.relative_to(source)}. Add it to package-data.")


def _compile(python, site, folder):
    """The folder may be read-only, and its dates change in transit, so the bytecode is final.

    Only the tutor and Qt keep their source. Half as many files are quicker to put on a USB stick.
    """
    compileall = [python, "-I", "-B", "-W", "ignore", "-m", "compileall", "-q", "-s", folder]
    compileall += ["-j0", "--invalidation-mode=unchecked-hash"]
    with_source = [site / name for name in ("hatmatrix", "PySide6", "shiboken6")]
    run(*compileall, *with_source)
    run(*compileall, "-b", "-x", "|".join(re.escape(f"{p}/") for p in with_source), site.parent)
    for bytecode in site.parent.rglob("*.pyc"):
        bytecode.with_suffix(".py").unlink(missing_ok=True)
