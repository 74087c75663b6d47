"""Our own Effect Tables. The game's Overseer screen names both tables but does not print them."""

from engine.constants import Track

STARTER_TABLES: dict[Track, tuple[str, ...]] = {
    "fear": (
        "Your hands will not hold still.",
        "You keep checking behind you, mid-sentence.",
        "Your voice shrinks to a whisper.",
        "You cannot bear to be last in line.",
        "Someone keeps saying your name, just out of hearing.",
        "You laugh at the worst moments.",
        "You will not let go of the nearest light.",
        "Familiar faces look slightly wrong.",
        "You count things under your breath.",
        "Adrenaline: you feel no pain and no weight.",
        "Sharpened senses: every small sound stands apart.",
        "Cold clarity: you always know where the way out is.",
    ),
    "vitality": (
        "A turned ankle: you limp when you hurry.",
        "A cut on your brow keeps running into one eye.",
        "Cracked ribs: it hurts to shout or laugh.",
        "Your ears ring, and quiet sounds get lost.",
        "Two fingers have gone numb.",
        "You are winded, and speak in short bursts.",
        "A wrenched shoulder: one arm will not go above your head.",
        "The room tilts when you stand up quickly.",
        "A split lip slurs your words.",
        "You leave a trail of small red drops.",
        "You cannot get warm.",
        "The last few minutes are a blank.",
    ),
}
