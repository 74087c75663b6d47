"""An Overseer's Entities."""
