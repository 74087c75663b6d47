"""Loading and exporting a case file."""
