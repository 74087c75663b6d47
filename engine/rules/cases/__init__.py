"""Cases in a game: loading, updating, exporting and removing one. They are our tool."""
