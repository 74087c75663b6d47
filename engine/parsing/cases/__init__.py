"""Reads a case's Markdown into an outline and then a case, and writes it back.

`dialects` normalises what editors write. `blocks` and `inline` parse it with markdown-it. `reading` makes a thing of
each heading, `halves` sorts its text into shown and secret, and `meaning` turns it into the game's records. `outlining`
and `writing` go the other way.
"""
