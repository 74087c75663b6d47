"""The Overseer's screen."""
