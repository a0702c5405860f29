"""For training and testing models: data sets, replies and credit."""
