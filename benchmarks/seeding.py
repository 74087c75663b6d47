"""Campaigns to measure on, played through the real engine straight into a database."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate
from pathlib import Path

from benchmarks.discord_objects import guild_id, snowflake, user
from bot.features.rules.topics import TOPICS
from bot.files.case_files import read_case_file
from bot.listings import Listing, Location
from bot.storage import listings, records
from bot.storage.database import Database
from bot.storage.journal import Journal
from bot.storage.statements import Statement
from engine.action.play import Play
from engine.action.visibility import Viewer
from engine.model.cases import Case
from engine.model.game import Game
from engine.model.notes import NOTE_KINDS, VISIBILITIES, Note
from engine.names import words
from engine.parsing.checks import parse_check
from engine.parsing.edits import parse_edit
from engine.parsing.sheets import SheetDraft
from engine.rules import checks, clock, combat, conditions, counters, entities, fear, investigators, vitality
from engine.rules.cases.loading import begin_case
from engine.rules.notes import Writer

DICE = "physical d20, mental d12, technical d10, social d8, psychic d6, senses d4"
PARTY = 4
_WORDS = list(dict.fromkeys(word for topic in TOPICS.values() for word in words(topic.template) if word.isalpha()))
_FREQUENCIES = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))
_ROOMS = "".join(
    f"### Room {n}\n\n> Dust lies on everything.\n\nNothing stirs.\n\n#### Clue: Mark {n}\n\n> A scratch, low down.\n\n"
    for n in range(20)
)
CASE = f"""# The Bench

> It is raining, and the door is open.

## Places

### The hall

> A long, cold hall.

The stair is behind the curtain, and leads to [[The library]]. Threat 2. To climb it is Athletic 9.

#### Evidence: The ledger

Check: Brawling 3

> One page is torn out. It was found in [[The hall]].

#### Clue: The shadow

Check: Vision 30; 1d10 Fear

> It is yours, and it is late.

#### Clue: The draught

Check: Smell

> It smells of the sea.

### The library

{"Shelf upon shelf of damp sermons. " * 200}

{_ROOMS}
## Entity: Howler

Dice: d8
Weapons: Claws: low melee
Power: Dirge: Will Power 11; 2d10 Fear

## Counter: Doom

Size: 12

- At 6: The candles go out. Threat 2.

## Table: Omens

1. A bell rings.
2. A door shuts.

## Investigators

### Stand In

Dice: d6 d20 d8 d12 d4 d10
Favoured: Mental
Belief: 2
"""


@dataclass(frozen=True)
class Size:
    beings: int
    notes: int
    entries: int


SMALL = Size(9, 60, 20)
LARGE = Size(200, 5_000, 100_000)


@cache
def _case() -> Case:
    return read_case_file("case.md", CASE.encode()).case


class _Seeder:
    def __init__(self, journal: Journal, server: int) -> None:
        self.journal, self.random, self.id, self.game = journal, random.Random(server), snowflake(), Game()
        self.statements: list[Statement] = []

    def roll(self, sides: int) -> int:
        return self.random.randint(1, sides)

    def act(self, by: int, action: Callable[..., object], *given: object, **named: object) -> None:
        play = Play(self.game, Viewer(int(user(by)["id"]), overseer=by == 0), self, snowflake())
        action(play, *given, **named)
        entry = play.entry()
        self.statements += [
            *self.journal.statements(self.id, entry, play.game),
            *records.apply(self.id, entry.changes, play.game)[0],
        ]
        self.game = play.game

    def seat(self, size: Size) -> None:
        self.act(0, begin_case, _case(), Writer("Overseer", 0))
        for n in range(1, PARTY + 1):
            draft = SheetDraft(f"Agent {n}", DICE, "Mental", 5, "Vision 3, Analysis 2, Brawling 3")
            self.act(n, investigators.create_investigator, draft.sheet())
        for name, holder in (("Bullets", 3), ("Matches", 4), ("Flares", 4), ("Rations", 4)):
            self.act(holder, counters.add_counter, name, 6, None, 3)
        names = ["Ghoul", "Wraith", "Spare", *(f"Shade {n}" for n in range(size.beings - len(self.game.beings) - 3))]
        for name in names:
            edit = parse_edit(entity=True, name=name, ranks="Brawling 3", weapons="Axe")
            self.act(0, entities.add_entity, edit, hidden=name != "Ghoul")
        self.act(0, clock.change_phase, "Investigation")
        for name in names[3:]:
            self.act(0, conditions.add_condition, conditions.ConditionRequest("Burning", name, amount=1))

    def play(self, n: int) -> None:
        """Mostly checks, with a blow and some Threat in every twenty, each then mended."""
        steps = {
            0: partial(self.act, 1, combat.attack, combat.AttackRequest("Knife", "Ghoul")),
            1: partial(self.act, 0, vitality.change_vitality, "set", 100, "Ghoul"),
            10: partial(self.act, 0, fear.apply_threat, 1 + n % 7),
            11: partial(self.act, 0, fear.change_fear, "set", 0, "party"),
        }
        steps.get(n % 20, partial(self.act, 1 + n % PARTY, checks.reality_check, parse_check("Analysis", "10")))()

    def note(self, n: int) -> Note:
        text = " ".join(self.random.choices(_WORDS, cum_weights=_FREQUENCIES, k=self.random.randint(20, 400)))
        return Note(
            id=snowflake(),
            author=int(user(0)["id"]),
            author_name="Overseer",
            kind=NOTE_KINDS[n % 3],
            visibility=VISIBILITIES[n % 2],
            investigation=self.game.scene.investigation,
            clock=0,
            written_at=1,
            text=f"{text} lantern",
        )


async def seed(path: Path, sizes: list[Size]) -> None:
    """Server n gets a campaign of the nth size, whose Overseer is user 0."""
    database = Database(path)
    await database.open()
    journal = Journal(database)
    await journal.open()
    for server, size in enumerate(sizes):
        seeder, guild = _Seeder(journal, server), guild_id(server)
        overseers = (int(user(0)["id"]),)
        listing = Listing(
            id=seeder.id, guild=guild, name="Bench", location=Location("server", guild), overseers=overseers
        )
        seeder.statements.append(listings.add(listing, ready=True))
        seeder.seat(size)
        for n in range(size.entries):
            seeder.play(n)
            if len(seeder.statements) > 10_000:
                await _write_together(database, seeder.statements)
        written = map(seeder.note, range(size.notes - len(seeder.game.all(Note))))
        seeder.statements.append(records.put(seeder.id, written))
        await _write_together(database, seeder.statements)
    await database.close()


async def _write_together(database: Database, statements: list[Statement]) -> None:
    await asyncio.gather(*map(database.write, statements))
    statements.clear()
