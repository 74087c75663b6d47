"""A case's Markdown: read into an outline and then a case, proofread, and written again.

`dialects` evens out what editors write, `blocks` and `inline` ask markdown-it what it is, `reading` makes a thing of
each heading, `halves` sorts its text, and `meaning` gives it to the game. `outlining` and `writing` go the other way.
"""
