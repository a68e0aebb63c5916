"""Prints this process's peak megabytes after 2,000 edits and after 10,000. For Linux."""

import random
import resource
import sys

from measuring import random_columns
from qtpy.QtWidgets import QApplication

from hatmatrix.ui import TutorWidget

rows = int(sys.argv[1])
application = QApplication([])
tutor = TutorWidget()
tutor.show()
tutor.set_data(random_columns(rows))
model = tutor.data_pane.grid.model()
for count in range(1, 10_001):
    cell = model.index(random.randrange(rows), random.choice([1, 2]))
    model.setData(cell, f"{random.uniform(0, 10):.2f}")
    application.processEvents()
    if count in (2_000, 10_000):
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
