"""The anonymous request to stop."""
