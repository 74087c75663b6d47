"""Receiving from Discord: commands, buttons, menus and forms."""
