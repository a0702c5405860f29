"""What the other layers run on: compiled kernels, budgets and random numbers."""
