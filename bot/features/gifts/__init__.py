"""Giving gear to another Investigator, and taking evidence."""
