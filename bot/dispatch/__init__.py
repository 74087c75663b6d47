"""The way in: commands, buttons, menus and forms."""
