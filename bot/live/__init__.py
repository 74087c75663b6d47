"""Keeping posted messages true."""
