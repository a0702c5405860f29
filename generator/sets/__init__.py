"""From a request to a stored set."""
