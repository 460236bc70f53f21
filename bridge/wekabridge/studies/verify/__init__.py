"""Repeating a published result from its record, and saying whether it matches."""
