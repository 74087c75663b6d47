"""Text from files, as editors on any system save it."""

from engine.errors import Refusal


def decode(data: bytes) -> str:
    """Decodes a text file: by its byte-order mark, else as UTF-8 if that is valid, else as Windows-1252."""
    from bs4 import UnicodeDammit  # Imported on first use: most runs read no file.

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\x00" in text:
        raise Refusal("That file is not plain text. Save it as text, in UTF-8.")
    return text
