"""What a genre's look is put together from."""
