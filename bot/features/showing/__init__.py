"""Showing a note, an Entity or a counter: its buttons, its parts, and the reveal that is posted."""
