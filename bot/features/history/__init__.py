"""Past actions, and undoing them."""
