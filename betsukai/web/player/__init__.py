"""The page on which a set is played."""
