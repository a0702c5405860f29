"""One board whose rules are data, with a module for each kind of constraint."""
