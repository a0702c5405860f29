"""The rules that a variant Sudoku adds: lines, dots, cages, outside clues and whole-grid rules."""
