"""Build the .deb and the portable tarball into dist/, on Debian.

python installers/build_linux.py
"""

import os
import re
import shutil
import tempfile
from pathlib import Path
from subprocess import PIPE

from bundle import DIST, ICONS, LINUX, PYTHON, VERSION, build, report, require, run
from project import HERE

SHARED = {
    "applications/hatmatrix.desktop": HERE / "linux" / "hatmatrix.desktop",
    "mime/packages/hatmatrix.xml": HERE / "linux" / "hatmatrix.xml",
    "icons/hicolor/scalable/apps/hatmatrix.svg": ICONS / "hatmatrix.svg",
    "icons/hicolor/256x256/apps/hatmatrix.png": ICONS / "hatmatrix.png",
}
# Debian asks for its own versions of these, which are later than Ubuntu 22.04's. Qt calls only
# functions that they have had since 2017.
ANY_VERSION = ("libx11-xcb1", "libzstd1")


def linked_packages(tree):
    """The Debian packages with the libraries that the bundle links and does not contain."""
    binaries = [path for path in tree.rglob("*.so*") if not path.is_symlink()]
    binaries = [path for path in binaries if path.read_bytes().startswith(b"\x7fELF")]
    # dpkg-shlibdeps expects to be run in a source package.
    (tree.parent / "control").write_text(
        "Source: hatmatrix\n\nPackage: hatmatrix\nArchitecture: any"
    )
    private = sorted({f"-l{path.parent}" for path in binaries})
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", *private, *binaries]
    found = run(*command, cwd=tree.parent.parent, stdout=PIPE).stdout
    packages = found.strip().removeprefix("shlibs:Depends=")
    return re.sub(rf"({'|'.join(ANY_VERSION)}) \(.*?\)", r"\1", packages)


def make_deb(tree, folder):
    for name, source in {**SHARED, "doc/hatmatrix/copyright": folder / "NOTICES.txt"}.items():
        target = tree / "usr" / "share" / name
        target.parent.mkdir(parents=True)
        shutil.copyfile(source, target)
    (tree / "usr" / "bin").mkdir()
    (tree / "usr" / "bin" / "hatmatrix").symlink_to("../lib/hatmatrix/hatmatrix")
    (tree / "DEBIAN").mkdir()
    kilobytes = run("du", "-sk", tree, stdout=PIPE).stdout.split()[0]
    template = (HERE / "linux" / "control").read_text()
    control = template.format(version=VERSION, kilobytes=kilobytes, libraries=linked_packages(tree))
    (tree / "DEBIAN" / "control").write_text(control)
    deb = DIST / f"hatmatrix_{VERSION}_amd64.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", tree, deb)
    return deb


def main():
    require(dpkg_shlibdeps="Debian's dpkg-dev")
    os.umask(0o022)
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "debian", "hatmatrix")
        folder = tree / "usr" / "lib" / "hatmatrix"
        build(LINUX, folder, Path(scratch))
        run("strip", "--strip-debug", *folder.glob(f"*/bin/python{PYTHON}"))
        shutil.copy(HERE / "linux" / "hatmatrix", folder)
        run("chmod", "-R", "u=rwX,go=rX", tree)
        tarball = DIST / f"hatmatrix-{VERSION}-linux-x86_64.tar.gz"
        run("tar", "-czf", tarball, "--owner=0", "--group=0", "-C", folder.parent, folder.name)
        report(make_deb(tree, folder), tarball)


if __name__ == "__main__":
    main()
