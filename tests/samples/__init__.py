"""Data for the tests."""
