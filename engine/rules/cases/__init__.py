"""Loading, updating, exporting and removing a case. Cases are our tool, not one of the game's rules."""
