"""What goes on paper: reports and worksheets, as PDF and as LaTeX."""
