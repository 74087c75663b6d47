"""Jots: signed lines on any card."""
