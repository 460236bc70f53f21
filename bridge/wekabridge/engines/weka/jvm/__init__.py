"""The code that runs inside the worker process, beside the JVM."""
