"""Previously: a summary for resuming an Investigation, made only of what the viewer has been shown."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from bot.features.gifts.views import carrier_lines
from bot.features.notes.jots import jot_line
from bot.features.notes.naming import first_line, name_of
from bot.features.sheets.status import state_flags
from bot.wording.text import bold, escape, excerpt, some, unformatted
from engine.action.visibility import Sight
from engine.constants import MAX_VITALITY
from engine.model.beings import Entity, Investigator
from engine.model.game import Game
from engine.model.jots import Jot
from engine.model.notes import Note
from engine.names import DETAIL
from engine.rules.casebook import CaseThing, case_of, title_of, whereabouts

# A phone's line holds about this many characters. With the chart and the file, this many lines fill two screens.
_COLUMNS, _LINES = 38, 52
# Pairs of (the length of each line, the number of things in a section). The first pair that fits is used.
_SIZES = (
    (400, 12),
    (280, 12),
    (200, 12),
    (150, 12),
    (110, 12),
    (75, 12),
    (55, 12),
    (55, 9),
    (55, 7),
    (40, 6),
    (40, 4),
    (30, 2),
)
_MAX_NAME = 40


class _Facts(NamedTuple):
    """What a summary is made from. Each list is oldest first."""

    narrative: list[Note]  # the case's opening, any other plain notes from an Overseer, and an ending
    here: Note | None
    places: list[Note]
    met: list[CaseThing]
    found: list[Note]
    thoughts: list[tuple[Jot | Note, CaseThing | None]]  # a jot with its thing, or a player's own note


def _facts(game: Game, sight: Sight, investigation: int, place: int) -> _Facts:
    things = case_of(game, sight, investigation)
    notes = [thing for thing in things if isinstance(thing, Note) and not thing.passed]

    def first_learned(thing: CaseThing) -> int:
        return next((showing.id for showing in sight.learned(thing)), thing.id)

    def of_kind(*kinds: str) -> list[Note]:
        return sorted((note for note in notes if note.kind in kinds), key=first_learned)

    def is_met(entity: Entity) -> bool:
        is_news = any(showing.id >= investigation for showing in sight.learned(entity))
        return is_news or not game.beings[entity.id].is_left_over(investigation)

    where = whereabouts(game, sight, place) if game.is_present(investigation) else None
    here, by_key = where.place if where else None, {thing.key: thing for thing in things}
    thoughts: list[tuple[Jot | Note, CaseThing | None]] = [
        (note, None) for note in of_kind("note") if not note.by_overseer
    ]
    thoughts += [(jot, by_key[jot.thing]) for jot in sight.records(Jot, lambda jot: jot.thing in by_key and not jot.to)]
    return _Facts(
        [note for note in of_kind("note", "ending") if note.by_overseer],
        here,
        [note for note in of_kind("place") if not (here and note.id == here.id)],
        [*of_kind("person"), *(thing for thing in things if isinstance(thing, Entity) and is_met(thing))],
        of_kind("clue", "evidence"),
        sorted(thoughts, key=lambda thought: thought[0].id),
    )


def _name(thing: CaseThing) -> str:
    return excerpt(name_of(thing), _MAX_NAME)


def _thing_line(thing: CaseThing, sight: Sight, most: int) -> str:
    facts = carrier_lines(thing, sight, escape)
    if isinstance(thing, Note) and not thing.known_to_all:
        facts.append("not shared")
    parts = [bold(_name(thing)) if title_of(thing) else "", escape(first_line(thing, most))]
    return (": ".join(filter(None, parts)) or "A picture") + (f" *({', '.join(facts)})*" if facts else "")


def _thought_line(thought: Jot | Note, thing: CaseThing | None, most: int) -> str:
    if isinstance(thought, Jot):
        return f"{bold(_name(thing)) if thing else ''}{DETAIL}{jot_line(thought, most)}"
    private = "" if thought.known_to_all else " (not shared)"
    words = excerpt(": ".join(filter(None, [thought.title, thought.text])) or "A picture", most)
    return f"*{escape(thought.author_name)}{private}:* {escape(words)}"


def _section(title: str, lines: Sequence[str], earlier: Sequence[str] = ()) -> list[str]:
    """A heading and its bulleted lines. `earlier` has the names of the things that there is no room for."""
    rest = [f"- Earlier: {some(list(map(escape, earlier)), 6)}"] if earlier else []
    return [f"__**{title}**__", *rest, *(f"- {line}" for line in lines)] if lines else []


def _wounds_line(member: Investigator, sight: Sight) -> str:
    facts = [f"Vitality {member.vitality}"] if member.vitality < MAX_VITALITY else []
    facts += [f"Fear {member.fear}"] if member.fear else []
    facts += [*state_flags(member, sight), *(held.name for held in member.conditions)]
    return f"{bold(member.name)} {'is dead' if member.dead else ', '.join(facts)}" if facts or member.dead else ""


def _party_lines(game: Game, sight: Sight, place: int, count: int) -> list[str]:
    """Lines about the party's wounds and Fear. Those in another group are only named."""
    seated = [each for each in game.investigators() if each.seat == "playing"]
    here = [sight.investigator(each) for each in seated if game.place_of(each.id) == place]
    away = [escape(each.name) for each in game.party() if game.place_of(each.id) != place]
    hurt = list(filter(None, (_wounds_line(member, sight) for member in here)))
    lines = hurt[: max(count, 6)] + ([f"And {more} more: see /board"] if (more := len(hurt[max(count, 6) :])) else [])
    lines = lines or ([f"{some([escape(each.name) for each in here], 6)}: unhurt"] if here else [])
    return _section("The party", [*lines, *([f"Elsewhere: {some(away)}"] if away else [])])


def _story_lines(facts: _Facts, sight: Sight, most: int, count: int) -> Iterator[str]:
    def listed(title: str, things: Sequence[CaseThing], length: int) -> list[str]:
        lines = [_thing_line(thing, sight, length) for thing in things[-count:]]
        return _section(title, lines, [_name(thing) for thing in things[:-count]])

    # The first note says why they are there, and the latest may say how it ended.
    for note in (*facts.narrative[:1], *facts.narrative[1:][-1:]):
        words = escape(first_line(note, min(max(2 * most, 160), 300)))
        yield f"*{words}*" if words and note is facts.narrative[0] else _thing_line(note, sight, most)
    where = [_thing_line(facts.here, sight, max(most, 75))] if facts.here else []
    if facts.places:
        where.append(f"{'Also seen: ' * bool(where)}{some([escape(_name(each)) for each in facts.places[::-1]], 6)}")
    yield from _section("Where you are" if facts.here else "Places", where)
    yield from listed("Met", facts.met, min(most, 110))
    # A clue often makes its point last, so clues get any room that is left.
    yield from listed("Found", facts.found, most)
    thoughts = [_thought_line(*thought, max(most, 90)) for thought in facts.thoughts[-min(count, 6) :]]
    earlier = len(facts.thoughts) - len(thoughts)
    yield from _section("Jots and notes", thoughts, [f"{earlier:,} more, in the casebook"] if earlier else [])


def _height(lines: Sequence[str]) -> int:
    return sum(ceil(len(unformatted(line)) / _COLUMNS) for line in lines)


def previously(game: Game, sight: Sight, investigation: int, place: int) -> list[str]:
    """The summary's lines, for a player's or a public `sight`. `place` is where that viewer is in a split party."""
    facts = _facts(game, sight, investigation, place)
    for most, count in _SIZES:
        party = _party_lines(game, sight, place, count) if game.is_present(investigation) else []
        if _height(lines := [*_story_lines(facts, sight, most, count), *party]) <= _LINES:
            break
    return lines
