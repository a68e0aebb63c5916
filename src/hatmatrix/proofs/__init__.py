"""Proofs as chains of equal expressions, in which each link is named with its rules."""

from hatmatrix.proofs.checking import CheckedProof, Link, LinkVerdict, hint, prove

__all__ = ["CheckedProof", "Link", "LinkVerdict", "hint", "prove"]
