"""From tasks and a model's replies to a report."""
