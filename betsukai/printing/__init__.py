"""What goes on paper: books, their covers and walk-throughs."""
