"""Exit statuses."""

OK = 0
SEVERAL = FAILED = 1
BAD_INPUT = 2
NO_SOLUTION = 3
UNDECIDED = 4
FAULT = 70
SIGNALLED = 128  # plus the signal's number
INTERRUPTED = 130
PIPE_CLOSED = 141

OF_VERDICT = {"unique": OK, "multiple": SEVERAL, "none": NO_SOLUTION, "undecided": UNDECIDED}


def of_many(codes: set[int]) -> int:
    """For many puzzles: bad input if any was unreadable, else the highest."""
    return BAD_INPUT if BAD_INPUT in codes else max(codes, default=OK)
