"""A document's proofs on paper."""

from collections.abc import Iterator, Sequence

from hatmatrix.document.document import Proof
from hatmatrix.export.reports.outline import Display, PaperPart, Paragraph, SectionHeading
from hatmatrix.proofs.written import check_written

_LONGEST_QUOTATION = 300


def proof_parts(proofs: Sequence[Proof]) -> Iterator[PaperPart]:
    """Each that has been begun: its goal, and every link with its rules or its fault."""
    begun = [proof for proof in proofs if proof.lines]
    if begun:
        yield SectionHeading("Proofs")
    for number, written in enumerate(map(check_written, begun), 1):
        proof, goal = written.proof, written.checked.goal
        stated = goal.statement or f"“{proof.goal[:_LONGEST_QUOTATION]}”"
        yield Paragraph((f"Proof {number}. To prove: ", stated, "."))
        if not written.ends:
            yield Paragraph(goal.explanation)
        for row in written.rows:
            read = row.link.judgement.statement
            typed = f"“{proof.lines[row.line][:_LONGEST_QUOTATION]}”"
            yield Display(read) if read else Paragraph((typed,))
            yield Paragraph(row.link.explanation)
        yield Paragraph(written.checked.conclusion(proof.notation))
