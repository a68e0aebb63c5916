"""From other programs' files, the clipboard and Python's tables to named columns of cells.

`sources` turns bytes into rows of cells. Then come three stages: `finding` finds the table among
those rows, `columns` gives each column one type, and the `ImportContext` that they share shows
what was read. A stage that is in doubt raises `Ambiguous`.

The stages are loaded on demand, since an example or a saved document needs none of them.
"""

from typing import TYPE_CHECKING

from hatmatrix.lazy import names_on_demand

if TYPE_CHECKING:
    from hatmatrix.files.importing.columns import stated_types, type_columns
    from hatmatrix.files.importing.finding.table import find_table
    from hatmatrix.files.importing.importer import build_document, name_columns
    from hatmatrix.files.importing.objects import read_object
    from hatmatrix.files.importing.sources.any_source import read_file_source, read_text_source
else:
    __getattr__ = names_on_demand(
        __name__,
        {
            "columns": "stated_types type_columns",
            "finding.table": "find_table",
            "importer": "build_document name_columns",
            "objects": "read_object",
            "sources.any_source": "read_file_source read_text_source",
        },
    )

__all__ = [
    "build_document",
    "find_table",
    "name_columns",
    "read_file_source",
    "read_object",
    "read_text_source",
    "stated_types",
    "type_columns",
]
