"""A variable as a book writes it, for equations, plots and headings."""

from hatmatrix.syntax.tree import Node, write


def book_label(node: Node) -> str:
    return write(node, spell=str)
