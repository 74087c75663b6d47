"""What is stored about a user, and erasing it."""
