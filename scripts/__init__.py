"""Scripts that make the docs."""
