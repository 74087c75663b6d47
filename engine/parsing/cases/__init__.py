"""Reads a case's Markdown into an outline and then a case, and writes it back.

A file goes through `dialects`, `blocks` and `boxes`, which tell what each line is and who it is for. `reading` makes a
thing of each heading, and `halves` makes its settings and passages, with `inline` to clean their text. `meaning` turns
that outline into the game's records. `writing` goes the other way.
"""
