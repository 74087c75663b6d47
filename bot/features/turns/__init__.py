"""Phases, Turns, Rounds and whose go it is."""
