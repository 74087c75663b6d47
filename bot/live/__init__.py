"""Keeps posted messages up to date."""
