"""What a walk types and uploads."""

import io

from PIL import Image

from tests.flows.support.table import TAKE_DICE


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return f"{colour}.png", file.getvalue()


# By option or field name, or by "command option". Any other text is taken from the suggestions, or is ANY_TEXT.
WORDS = {
    "skill": ["Computers", "d8"],
    "call skill": ["Computers", "Fear"],
    "difficulty": ["Hard"],
    "dice": ["d20 d12 d10 d8 d6 d4"],
    "roll dice": ["2d6", "fear effect"],
    "die": ["d8"],
    **{f"{command} points": ["1", "d4"] for command in TAKE_DICE},
    "stakes": ["d4 Fear, 2 damage, Tired"],
    "powers": ["Dirge: Computers 12; d4 Fear"],
    "counter change count": ["+1"],
    "table": ["fear", "vitality", "Omens"],
    "name": ["Edda"],
    "ranks": ["Vision 1"],
    "ranks0": ["Athletic 1"],
    "weapon": ["Pistol"],
    "weapons": ["Pistol"],
    "condition": ["Bleeding"],
    "duration": ["3 rounds"],
    "topic": ["Fear Effects"],
    "rule": ["lethality"],
    "value": ["hard"],
    "effects": ["A limp"],
    "rows": ["A chill\nA shiver"],
    "picture": [png("white")],
    "portrait": [png("white")],
    "case load file": [("case.md", b"# Low Tide\n> A bell.\n## Clue: Rope\n> Wet.")],
    "size": [6],
    "text": ["lamp"],
    "points": ["1"],
}
ANY_TEXT = "lamp"
