"""Notes, clues, people and places; jots; and notes passed to the Overseers."""
