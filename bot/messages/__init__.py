"""Sending to Discord: replies as plain values, and their delivery through discord.py."""
