"""Sizes past which input is refused."""

MAX_ATTRIBUTES = 1_000_000
MAX_NESTING = 16
