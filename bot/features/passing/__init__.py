"""Notes that a player passes to the Overseers, and their replies."""
