"""Typeset mathematics as pictures for the screen."""
