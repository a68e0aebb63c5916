"""The rows and columns of a table view that can be seen."""

from collections.abc import Iterator

from qtpy.QtWidgets import QHeaderView


def in_view(header: QHeaderView, length: int) -> range:
    """The rows or the columns that show in so many pixels."""
    last = header.logicalIndexAt(length - 1)
    return range(max(0, header.logicalIndexAt(0)), header.count() if last < 0 else last + 1)


def sections(header: QHeaderView, length: int) -> Iterator[tuple[int, tuple[int, int]]]:
    """Those in view, each with where it starts and how long it is."""
    seen = in_view(header, length)
    start = header.sectionViewportPosition(seen.start)
    for section in seen:
        size = header.sectionSize(section)
        yield section, (start, size)
        start += size
