"""Prints this process's peak megabytes after 1,200 edits and after 2,000. For Linux.

By the first of those the undo history is full, so the two should be alike.
"""

import random
import re
import sys
from pathlib import Path

from measuring import random_columns
from qtpy.QtWidgets import QApplication

from hatmatrix.ui import TutorWidget

rows = int(sys.argv[1])
application = QApplication([])
tutor = TutorWidget()
tutor.show()
tutor.set_data(random_columns(rows))
model = tutor.arrangement.places["data_pane"].pane.grid.model()
for count in range(1, 2_001):
    cell = model.index(random.randrange(rows), random.choice([1, 2]))
    model.setData(cell, f"{random.uniform(0, 10):.2f}")
    application.processEvents()
    while tutor.workspace.jobs.running:
        application.processEvents()
    if count in (1_200, 2_000):
        # getrusage would report the parent's peak, which a child inherits.
        print(int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024)
