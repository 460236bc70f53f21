"""Tables without an ARFF header: CSV, Excel and LUCS-KDD files."""
