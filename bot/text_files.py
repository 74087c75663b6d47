"""Text from files, as editors on any system save it."""

from engine.errors import Refusal


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # Imported on first use: most runs read no file.

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None or "\x00" in str(match):
        raise Refusal("That file is not plain text. Save it as text, in UTF-8.")
    return str(match)
