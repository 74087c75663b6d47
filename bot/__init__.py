"""The Discord bot around the engine: it handles interactions, stores campaigns, and words and sends results."""
