"""Uploads that are as much work as the limits allow."""

import io
import json
import random
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from benchmarks.discord_objects import Json, user
from bot.storage.migrations import migrations
from engine import limits
from engine.constants import ABILITIES

Upload = tuple[str, bytes]

_DICE = dict(zip(ABILITIES, (20, 12, 10, 8, 6, 4), strict=True))


def campaign(**records: list[Json]) -> Upload:
    document = {"format": "veil-campaign", "version": len(migrations()), "name": "Heavy", "records": records}
    return "campaign.json", json.dumps(document, separators=(",", ":")).encode()


def investigators(count: int, **more: Any) -> list[Json]:
    """The nth is played by user n."""
    sheet = {"dice": _DICE, "favoured": "Mental", "belief": 5} | more
    return [{"id": n, "name": f"Agent {n}", "player": int(user(n)["id"])} | sheet for n in range(1, count + 1)]


def effects(count: int) -> list[Json]:
    return [{"kind": "fear", "text": f"Effect {n} ".ljust(limits.EFFECT, "x")} for n in range(count)]


def ledgers(count: int) -> list[Json]:
    """The longest notes, of words that all begin alike."""
    chance = random.Random(1)
    note = {"author": int(user(0)["id"]), "author_name": "Overseer", "visibility": "table"}
    note |= {"investigation": 0, "clock": 0, "written_at": 0}
    texts = (" ".join(f"ledger{chance.randrange(10**5):05}" for _ in range(330)) for _ in range(count))
    return [note | {"id": 10**17 + n, "text": text} for n, text in enumerate(texts)]


def _encoded(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def largest_picture() -> Upload:
    side = int(limits.PICTURE_PIXELS**0.5)
    return "plan.png", _encoded(
        Image.linear_gradient("L").resize((side, side)).convert("RGBA"), "PNG", compress_level=1
    )


def noise(seed: int) -> bytes:
    """A picture that is stored at several times the size of its upload."""
    side = 2_000
    return _encoded(Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(3 * side**2)), "JPEG", quality=8)


def longest_case() -> Upload:
    count = limits.CASE_THINGS - 10
    item = "- **Dust** lies on the *ledger*, and on the lamp. It lies on the sill, the stair and the shelf as well.\n"
    text = item * (limits.CASE_BYTES // count // len(item) - 1)
    return "case.md", (
        "# The Long Case\n\n## Clues\n\n" + "".join(f"### Clue {n}\n\n{text}\n" for n in range(count))
    ).encode()


def illustrated_case(pictures: int) -> Upload:
    """Its first place shows nine of them."""
    links = [f"![]({n}.jpg)\n\n" for n in range(pictures)]
    rooms = "".join(f"### Room {n}\n\n{link}" for n, link in enumerate(links[9:]))
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("case.md", f"# The Gallery\n\n## Places\n\n### Hall\n\n{''.join(links[:9])}{rooms}")
        for n in range(pictures):
            archive.writestr(f"{n}.jpg", noise(n))
    return "case.zip", file.getvalue()


def vault(notes: int) -> Upload:
    """A folder of notes, as Obsidian keeps them. Each links to five others, and to one that is missing."""
    chance, file = random.Random(1), io.BytesIO()
    prose = "Dust lies on the **ledger**, and on the lamp. Threat 2. " * 20
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for n in range(notes):
            links = " ".join(f"[[Room {chance.randrange(notes)}]]" for _ in range(5))
            text = f"---\ntags: [place]\n---\n> A cold room.\n\n{prose}\n\n{links} [[Lost room {n}]]\n"
            archive.writestr(f"Vault/Floor {n // 30}/Room {n}.md", text)
    return "vault.zip", file.getvalue()


def fights(entities: int, checks: int) -> Upload:
    entity = "Dice: d12\nArmour: 4\nWeapons: Claws: low melee\nPower: Dirge: Will Power 11; 1d10 Fear\n\n"
    clue = "Check: Vision {}\nStakes: 1d10 Fear\n\n> A scratch.\n\n"
    text = "".join(f"## Entity: Shade {n}\n\n{entity}" for n in range(entities))
    text += "".join(f"## Clue: Mark {n}\n\n{clue.format(5 + n % 25)}" for n in range(checks))
    return "case.md", f"# The Long Fight\n\n{text}".encode()
