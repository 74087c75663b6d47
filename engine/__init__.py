"""The game: pure and synchronous. It knows nothing of Discord, SQLite or the time of day."""
