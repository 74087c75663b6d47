"""The limits on sizes and counts, and the functions that enforce them."""

import re
from collections.abc import Sized

from engine.errors import Refusal

NAME = 60
REASON = 200
NOTE = 4_000
BEINGS = 200
NOTES = 5_000
DELETED_NOTES = 200
JOT = 500
JOTS = 2_000
JOTS_ON_A_THING = 20
REPLY = 1_500
DUE_NOTES = 20
CAMPAIGN_BYTES = 8 << 20
CAMPAIGNS = 50
CAMPAIGNS_WITH_DELETED = 100
DRAFTS = 100
OVERSEERS = 50
DICE = 100
SIDES = 1_000
SKIP = 144
TABLE_ROWS = 100
UPLOAD_BYTES = 10 << 20
BONUS = 99
ARMOUR = 99
POINTS = 1_000
GEAR = 60
WEAPONS = 10
EFFECT = 300
EFFECTS = 250
SCARS = 60
POWERS = 10
COUNTERS = 100
COUNTERS_ON_A_SHEET = 10
TABLES = 100
INVESTIGATIONS = 500
UNDO_DEPTH = 2_000
CALLS = 25
TICKS = 1_000
DURATION_HOURS = 1_000

CASE_BYTES = 2 << 20
CASE_LINES = 60_000
CASE_THINGS = 1_000
CASE_PICTURES = 500
THING_TEXT = 20_000
TITLE = 100
SHOWINGS = 2_000
PICTURE_PIXELS = 52_000_000  # A phone's "50 megapixels" is a little more.
COMPACT_PICTURE_PIXELS = 13_000_000  # Decoding a WebP or an AVIF takes four times as much memory.
CASE_PIXELS = 400_000_000
ZIP_BYTES = 100 << 20
ZIP_FILES = 5_000
ZIP_MEMBER_BYTES = 32 << 20
CASE_PICTURE_BYTES = 50 << 20
CAMPAIGN_PICTURE_BYTES = 150 << 20

# Control characters, direction overrides and lone surrogates: none can be shown as typed.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def within(label: str, value: int, low: int, high: int) -> int:
    """Returns the value, or refuses if it is out of range."""
    if not low <= value <= high:
        raise Refusal(f"{label} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def at_most(things: str, items: Sized, most: int) -> None:
    if len(items) > most:
        raise Refusal(f"The limit is {most:,} {things}, and that makes {len(items):,}.")


def printable(label: str, text: str, most: int) -> str:
    """The text without unprintable characters. Refuses if it is too long."""
    text = _UNPRINTABLE.sub("", text).strip()
    if len(text) > most:
        raise Refusal(f"{label} can have at most {most:,} characters, and that has {len(text):,}. Shorten it.")
    return text


def one_line(label: str, text: str, most: int) -> str:
    return printable(label, " ".join(filter(None, (_UNPRINTABLE.sub("", word) for word in text.split()))), most)
