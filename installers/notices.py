"""One file with the licence of everything in a bundle, gathered from the packages themselves."""

import json
import re
from importlib.metadata import distributions
from pathlib import Path

LICENCES = Path(__file__).resolve().parent / "licences"
COMMON = Path("/usr/share/common-licenses")
IS_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def write_notices(path, conda_packages, site):
    sections = [
        *map(_conda_section, conda_packages),
        *map(_wheel_section, sorted(distributions(path=[str(site)]), key=lambda d: d.name.lower())),
        *((file.stem, _read([file])) for file in sorted(LICENCES.iterdir())),
        # Qt's wheels name their licence without including it.
        *((f"GNU {name}", _read([COMMON / name])) for name in ("LGPL-3", "GPL-3")),
    ]
    contents = "\n".join(f"  {title}" for title, _ in sections)
    rule = "=" * 79
    texts = (f"{rule}\n{title}\n{rule}\n\n{text}" for title, text in sections)
    opening = f"Hat Matrix comes with the following, each under its own terms.\n\n{contents}"
    path.write_text("\n\n".join([opening, *texts]), encoding="utf-8")


def _conda_section(record):
    files = sorted(Path(record["extracted_package_dir"], "info", "licenses").rglob("*"))
    return f"{record['name']} {record['version']} ({record['license']})", _read(files)


def _wheel_section(wheel):
    if wheel.name == "hatmatrix":
        examples = Path(wheel.locate_file("hatmatrix/resources/examples"))
        files = [examples / "CREDITS.md", *examples.glob("*LICENSE*")]
        return "The data in the examples", _read(files)
    files = [Path(file.locate()) for file in wheel.files if IS_NOTICE.search(file.name)]
    files = [file for file in files if file.is_file() and file.suffix != ".py"]
    terms = wheel.metadata["License-Expression"] or wheel.metadata["License"] or ""
    # A wheel keeps the licence of each library that it contains in a folder of that name.
    texts = (f"--- {file.parent.name}/{file.name} ---\n\n{_read([file])}" for file in files)
    text = "\n\n".join(texts) or terms
    if compiled_in := sorted(set(_components(wheel))):
        text += "\n\nCompiled into it:\n" + "\n".join(compiled_in)
    short = f" ({terms})" if 0 < len(terms) < 80 else ""
    return f"{wheel.name} {wheel.version}{short}", text


def _components(wheel):
    """The Rust crates in a wheel, from its bill of materials."""
    for file in wheel.files:
        if file.name.endswith(".cyclonedx.json"):
            for part in json.loads(file.read_text()).get("components", []):
                terms = ", ".join(entry.get("expression", "") for entry in part.get("licenses", []))
                yield f"  {part['name']} {part['version']} ({terms}) {part.get('author', '')}"


def _read(files):
    texts = (file.read_text("utf-8", "replace").strip() for file in files if file.is_file())
    return "\n\n".join(texts)
