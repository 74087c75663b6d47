"""Checks, attacks, First Aid and plain dice."""
