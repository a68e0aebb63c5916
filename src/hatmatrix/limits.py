"""Every size that the program refuses to pass. docs/data.md lists them for users."""

ROWS = 200_000
TABLE_COLUMNS = 500
MODEL_COLUMNS = 50
FILE_BYTES = 100_000_000
CELL_CHARACTERS = 200
BRACKET_DEPTH = 20
OPERATORS = 250
"""In one formula. This also bounds the depth of a syntax tree."""

POLY_DEGREE = 25
"""The highest degree of poly(…)."""

MAGNITUDE = 300
"""A number other than 0 lies between 10^-300 and 10^300 in size."""

POWER = 1000
"""The largest exponent after ^."""

DIGITS = 1000
"""Above or below the line of one fraction."""

DENOMINATOR_DIGITS = 100
"""Past this (factors of 2 and 5 aside), a column's common denominator makes it approximate."""

DENSE_ENTRIES = 250_000
"""In a matrix with n rows or columns whose every entry has to be written out."""

LINE_CHARACTERS = 20_000
"""In a line of the calculator: enough to type a 30 × 30 matrix of fractions."""

CALCULATOR_LINES = 200
VALUE_DIGITS = 20_000
"""Above or below the line of a fraction that the calculator works out."""

LINE_EFFORT = 700_000
"""The work on one line, in units of about a microsecond."""

PROOF_LINE_CHARACTERS = 1000
PROOF_LINKS = 40
PROOFS = 100
"""In one document."""
TASKS = 50
"""In one problem."""

ROW_MOVES = 100
POINTS = 1000
"""For one task."""

HYPOTHESIS_CHARACTERS = 2000
PINNED_FITS = 6

UNDO_STEPS = 1000
PROGRESS_BYTES = 1_000_000

DRAWS = 1_000_000
SIMULATED_ERRORS = 1_000_000_000
"""Draws times rows."""

SIMULATED_COEFFICIENTS = 10_000_000
"""Draws times the rank."""

UNPACKED_BYTES = 1_000_000_000
PACKING = 200
"""How many times its own size a large workbook may unpack to."""

LONG_TEXT = 25_000_000
"""Characters in a sheet's long texts, counted as often as they are repeated."""

SPARSE_CELLS = 1_000_000
"""The most that a sheet may span if nearly all of its cells are empty, or repeats of one."""

PROBLEMS = 20
"""In one assignment."""

STUDENTS = 5000
ISSUED_CELLS = 10_000_000
"""Of data, in all the students' documents together."""

WORKING_BYTES = 2_000_000
"""In a document that is handed in, beyond four times the size that it was issued with."""

HANDED_IN_FILES = 50_000
FILES_IN_A_STUDENTS_ZIP = 10_000
ZIP_DEPTH = 3
