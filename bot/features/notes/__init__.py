"""Notes, clues, people and places."""
