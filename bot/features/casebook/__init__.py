"""Looking through a case."""
