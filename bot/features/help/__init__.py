"""/help: what the user can do next."""
