"""The board for answers in whole numbers, and its rules."""
