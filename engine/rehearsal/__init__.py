"""Rehearses a case before it is played: estimates its Checks, fights and Fear by running the real rules."""
