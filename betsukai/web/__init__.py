"""What runs in a browser: the page to play, and the editor."""
