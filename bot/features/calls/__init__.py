"""The Overseer's call for a check, and its stakes."""
