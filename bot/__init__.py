"""All that is neither a rule nor a command."""
