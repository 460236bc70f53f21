"""Sizes past which input is refused."""

MAX_ATTRIBUTES = 1_000_000
MAX_NESTING = 16
MAX_SHEET_CELLS = 50_000_000
MAX_THIN_SHEET_CELLS = 5_000_000  # Where fewer than one cell in a hundred has a value.
MAX_CLASS_LABELS = 2_000  # A confusion matrix grows with the square: 10,000 take over 5 GB.
MAX_PACKED_LINE = 64_000_000  # Bytes. A million numbers take 25 million.
MAX_PACKING_RATIO = 500  # Once that many bytes are unpacked. Deflate reaches 1,032.
