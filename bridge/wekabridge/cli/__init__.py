"""The command line.

Every module here is imported for ``--help``, so commands import what they need in their bodies.
"""

from wekabridge.cli.app import main

__all__ = ["main"]
