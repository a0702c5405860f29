"""What is printed loose: figures for a layout program, and worksheets."""
