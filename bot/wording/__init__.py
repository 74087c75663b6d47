"""Wording and formatting that all features share."""
