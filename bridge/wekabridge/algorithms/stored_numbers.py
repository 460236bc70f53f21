"""Reading a position or a count from a JSON model."""

from wekabridge.results.json_values import Field


def whole_number(field: Field, most: int) -> int:
    if not (0 <= field.number() <= most and field.number().is_integer()):
        field.refuse(f"must be a whole number from 0 to {most}")
    return int(field.number())
