"""Work that takes many runs: the two papers, ``verify``, ``compare`` and ``stability``."""
