"""Joining a campaign with a ready-made, and keeping scars."""
