"""The two engines, and what they have in common."""
