"""Sizes past which input is refused."""

MAX_ATTRIBUTES = 1_000_000
MAX_NESTING = 16
MAX_SHEET_CELLS = 50_000_000
