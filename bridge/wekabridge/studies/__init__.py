"""The papers and the stability study."""
