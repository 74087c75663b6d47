"""Timings of the real process against a Discord on loopback. The process tests use the same Discord."""
