"""Tools for code that runs beside the JVM, in WEKA's worker process."""
