"""Really runs the exported R and Python scripts, and really compiles the .tex and PDF reports.

    python tests/checks/exports.py [FOLDER]

It takes every built-in example, the awkward models of the quick tests and, if it is given a folder
of reference results, every example there. It needs Rscript, pdflatex and pdftotext.
"""

import contextlib
import io
import json
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from export.running import AWKWARD, pdf_text, run_pdflatex, run_python, run_r, worst_error

from hatmatrix.cli import main
from hatmatrix.document.edits import switch_rows
from hatmatrix.export.scripts.solver_choice import SolverChoice
from hatmatrix.files import examples, load, load_example, save
from hatmatrix.regression import derive


def references(folder, scratch):
    def read(name):
        return json.loads((folder / name).read_text("utf-8"))

    for case in read("worked_examples.json"):
        yield case["id"], load(case["columns"], case["formula"]).document
    for case in read("hard_cases.json"):
        (scratch / "data.csv").write_bytes(case["csv"].encode())
        invalid = [cell["row"] - 1 for cell in case["expect"].get("invalid_cells", [])]
        document = load(scratch / "data.csv", case["formula"]).document
        yield case["id"], switch_rows(document, invalid, on=False)
    for name, case in read("nist/certified.json").items():
        yield name, load(folder / "nist" / f"{name}.csv", case["formula"]).document


def check(document, scratch):
    source = scratch / "source.hatmatrix"
    save(document, source)

    def exported(name):
        with contextlib.redirect_stderr(io.StringIO()) as messages:
            status = main(["export", str(source), "-o", str(scratch / name), "--lesson", "all"])
        assert status == 0, messages.getvalue()
        return scratch / name

    fit = derive(document).strict_fit()
    in_r = worst_error(run_r(exported("fit.R")), fit)
    in_python = worst_error(run_python(exported("fit.py"))[0], fit)
    assert max(in_r, in_python) < 5e-8, (in_r, in_python)
    assert "Summary" in run_pdflatex(exported("fit.tex"))
    assert "Summary" in pdf_text(exported("report.pdf"))
    return f"R {in_r:.0e}  numpy {in_python:.0e}  by {SolverChoice(fit).method.value}"


def run(scratch):
    cases = [*((e.name, load_example(e.name)) for e in examples()), *AWKWARD.items()]
    if sys.argv[1:]:
        cases += references(Path(sys.argv[1]), scratch)
    failures = 0
    for name, document in cases:
        try:
            outcome = check(document, scratch)
        except Exception as error:
            failures += 1
            outcome = f"FAILED  {type(error).__name__}: {error}"
        print(f"{name:<32} {outcome}", flush=True)
    print(f"{len(cases) - failures} of {len(cases)} passed")
    return bool(failures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(run(Path(folder)))
