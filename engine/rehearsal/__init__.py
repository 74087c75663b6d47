"""Trying a case before the evening: its Checks, fights and Fear, worked out by the rules that play it."""
