"""Each genre's board and techniques. A module gives them as `SOLVER`."""
