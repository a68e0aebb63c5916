"""The tables of a fit's summary, shared by the command, the pane and the report."""
