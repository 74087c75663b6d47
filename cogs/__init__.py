"""The slash commands. Each reads its options, calls an action or a view, and returns a reply."""
