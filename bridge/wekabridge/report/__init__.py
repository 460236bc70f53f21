"""Presentation: results become blocks, which are shown in a terminal or on a page."""
