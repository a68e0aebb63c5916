"""A and b as a document, and a lesson about them as text."""

from dataclasses import replace

from hatmatrix.document import Table, new_document
from hatmatrix.lessons import derivation, lesson_in
from hatmatrix.notation import PRESETS
from hatmatrix.regression import derive
from hatmatrix.typeset import Context, Plain, Printer

NOTATION = PRESETS["linear-algebra"]


def system(A, b):
    columns = {f"a{j + 1}": [str(row[j]) for row in A] for j in range(len(A[0]))}
    table = Table.of({**columns, "b": list(map(str, b))})
    return replace(new_document(table, "b ~ 0 + " + " + ".join(columns)), notation=NOTATION)


def lesson_text(name, A, b=None, digits=4):
    """Every step and headline. With no b, the lesson for A alone."""
    fit = derive(system(A, b or [0] * len(A))).fit
    printer = Printer(Plain(), Context.of(fit, NOTATION))
    found = derivation(fit, lesson_in(NOTATION.course, name).in_digits(digits), has_y=bool(b))
    texts = [found.obstacle.reason] if found.obstacle else []
    for step in found.steps:
        texts += [step.heading, printer.prose(step.remark), printer.prose(step.reason)]
        texts += map(printer.line, [*step.headline, *step.general, *step.numbers])
    return "\n".join(texts)
