"""The command line: each command is a thin call to the Python API."""
