"""Edits to the proofs in a document. The last one is the one that is being written."""

from collections.abc import Sequence
from dataclasses import replace

from hatmatrix import limits
from hatmatrix.document.document import Document, Proof
from hatmatrix.errors import UserError


def start(document: Document, goal: str) -> Document:
    """Take up a goal, or go back to the proof of it. One that has no lines yet is dropped."""
    wanted = Proof(goal.strip(), notation=document.notation)
    same = (p for p in document.proofs if replace(p, lines=()) == wanted)
    return resume(document, next(same, wanted))


def resume(document: Document, proof: Proof) -> Document:
    others = [other for other in document.proofs if other.lines and other != proof]
    if len(others) >= limits.PROOFS:
        raise UserError(f"A document can hold at most {limits.PROOFS} proofs.")
    return replace(document, proofs=(*others, proof))


def write(document: Document, lines: Sequence[str]) -> Document:
    """Replace the lines of the proof that is being written."""
    if len(lines) > limits.PROOF_LINKS:
        raise UserError(f"A proof can have at most {limits.PROOF_LINKS} lines.")
    *others, proof = document.proofs
    return replace(document, proofs=(*others, replace(proof, lines=tuple(lines))))


def discard(document: Document) -> Document:
    """Remove the proof that is being written."""
    return replace(document, proofs=document.proofs[:-1])
