"""The command line: a module a command, which parses its options and words the results."""
