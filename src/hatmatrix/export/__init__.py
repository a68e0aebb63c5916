"""Reports, scripts and tables. Import the module that is needed: some load SymPy and Typst."""
