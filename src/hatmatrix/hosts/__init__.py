"""Adapters for programs that the tutor docks in. Importing this package loads nothing."""
