"""Set up Hat Matrix in this folder if that is needed, and then start it.

    python installers/run.py [ARGUMENTS]     the tutor, or any `hatmatrix` command
    python installers/run.py test [OPTIONS]  the tests
    python installers/run.py benchmark       the benchmarks

Only the standard library is used here. The network is needed only while setting up.
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "installers" / "constraints.txt"

NO_INDEX = "pip cannot reach its package index. The set-up needs a network connection."
NO_LIBRARIES = (
    "The libraries could not be installed for Python {python} on {system}, for the reason above.\n"
    "If pip found no version of one, run this command again with another Python.\n"
    "docs/deployment.md lists those that work on each system."
)

# Each library that Qt links on Linux, with its package for apt, dnf and pacman.
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-render-util.so.0": (
        "libxcb-render-util0",
        "xcb-util-renderutil",
        "xcb-util-renderutil",
    ),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
}
# What the test of the real window drives it with.
TEST_PROGRAMS = {
    "Xvfb": ("xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"),
    "xdotool": ("xdotool", "xdotool", "xdotool"),
}
MANAGERS = {
    "apt-get": [["apt-get", "update"], ["apt-get", "install", "-y"]],
    "dnf": [["dnf", "install", "-y"]],
    "pacman": [["pacman", "-S", "--needed", "--noconfirm"]],
}


def succeeds(command):
    return subprocess.run(command, capture_output=True).returncode == 0


def loads(library):
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(wanted):
    """Install them if no password is needed. Otherwise return what the user should do."""
    for index, (manager, steps) in enumerate(MANAGERS.items()):
        if shutil.which(manager):
            packages = sorted({names[index] for names in wanted.values()})
            commands = [*steps[:-1], steps[-1] + packages]
            prefix = [] if os.geteuid() == 0 else ["sudo", "-n"]
            if not prefix or (shutil.which("sudo") and succeeds([*prefix, "true"])):
                print("Installing", *packages, file=sys.stderr)
                runs = [subprocess.run(prefix + step, stdout=sys.stderr) for step in commands]
                if runs[-1].returncode == 0:
                    return None
            line = " && ".join(" ".join(["sudo", *step]) for step in commands)
            return f"Hat Matrix needs some system packages. Run this, then try again:\n\n  {line}\n"
    return f"Install the packages that provide {', '.join(wanted)}, then try again."


def prepare_system(testing):
    if sys.platform != "linux":
        return
    wanted = {library: names for library, names in LIBRARIES.items() if not loads(library)}
    if wanted and (advice := install_system_packages(wanted)):
        sys.exit(advice)
    wanted = {name: names for name, names in TEST_PROGRAMS.items() if not shutil.which(name)}
    if testing and wanted and (advice := install_system_packages(wanted)):
        print(advice, "Until then, the test of the real window is skipped.", file=sys.stderr)


def build_of(python):
    """Which compiled libraries this Python loads, such as CPython 3.12's. Empty if it is broken."""
    code = "import sysconfig; print(sysconfig.get_config_var('EXT_SUFFIX'))"
    try:
        return subprocess.run([python, "-I", "-c", code], capture_output=True).stdout.strip()
    except OSError:
        return b""


def make_environment():
    """One that another Python left, or that was left half made, is made again from nothing."""
    if build_of(PYTHON) == build_of(sys.executable) and succeeds([PYTHON, "-m", "pip", "-V"]):
        return
    if sys.platform == "linux" and not succeeds([sys.executable, "-c", "import ensurepip"]):
        packages = (f"python3.{sys.version_info.minor}-venv", "python3", "python")
        if advice := install_system_packages({"ensurepip": packages}):
            sys.exit(advice)
    if subprocess.run([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]).returncode:
        sys.exit(f"{ENVIRONMENT} could not be made, for the reason above.")


def pip_install(*arguments):
    """What pip complained of, or None if it succeeded. Nothing is compiled."""
    command = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--only-binary=:all:"]
    done = subprocess.run(
        [*command, *arguments], cwd=ROOT, capture_output=True, text=True, errors="replace"
    )
    return done.stderr if done.returncode else None


def install_libraries(target):
    # Every Python on every system can have qtpy, so only the index can be why it is not found.
    complaint = pip_install("--dry-run", "--ignore-installed", "--no-deps", "--retries=1", "qtpy")
    if complaint is not None:
        sys.exit(f"{complaint}\n{NO_INDEX}")
    if pip_install("-c", CONSTRAINTS, "-e", target) is None:
        return
    print("The tested versions would not install here. Trying others.", file=sys.stderr)
    if (complaint := pip_install("-e", target)) is not None:
        python, system = sysconfig.get_python_version(), sysconfig.get_platform()
        sys.exit(f"{complaint}\n{NO_LIBRARIES.format(python=python, system=system)}")


def prepare_environment(extra):
    """A stamp records what was installed, so that a second start goes straight on."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)

    def digest():
        return hashlib.sha256(recipe + build_of(PYTHON)).hexdigest()

    stamp = ENVIRONMENT / f"installed-{extra or 'tutor'}"
    if stamp.exists() and stamp.read_text() == digest():
        return
    print("Setting up Hat Matrix. This happens once, and takes a minute or two.", file=sys.stderr)
    make_environment()
    install_libraries(f".[{extra}]" if extra else ".")
    subprocess.run([PYTHON, "-m", "compileall", "-q", "src"], cwd=ROOT, stdout=sys.stderr)
    for name in {extra or "tutor", "tutor"}:
        stamp.with_name(f"installed-{name}").write_text(digest())


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python meets first
        sys.exit("Hat Matrix needs Python 3.11 or later.")
    modules = {"test": ["-m", "pytest"], "benchmark": ["tests/benchmarks/run.py"]}
    extra = arguments.pop(0) if arguments and arguments[0] in modules else None
    prepare_system(testing=extra == "test")
    prepare_environment(extra)
    command = [str(PYTHON), *modules.get(extra, ["-m", "hatmatrix"]), *arguments]
    return subprocess.run(command, cwd=ROOT if extra else None).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
