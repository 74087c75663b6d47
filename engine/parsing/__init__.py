"""Parses typed text into the values that the rules take."""
