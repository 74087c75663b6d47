"""Beats: paragraphs in a counter's secret text, such as `At 4: ...`. A counter's last beat comes when it is full.

A beat is due while the count is at or past it and it has no tick. So after an undo of the count, it is no longer due.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from engine import limits
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Sight
from engine.errors import Refusal
from engine.model.counters import Counter
from engine.model.cues import Beat, BeatFinished, Tick

_BULLET = r"(?:[-*+•]|[0-9]{1,3}[.)])[^\S\n]+"
_ITEM = re.compile(_BULLET)
_BEAT = re.compile(rf"(?:{_BULLET})?[*_]*[Aa]t[^\S\n]+(?P<at>[0-9]{{1,4}})[*_]*[:.](?![0-9])")


class DueBeat(NamedTuple):
    """A beat that has been reached, and that no Overseer has finished."""

    counter: Counter
    beat: Beat


def paragraphs_in(text: str) -> list[str]:
    """Splits text into paragraphs. Each list item and each beat is one, with any lines indented under it."""
    paragraphs: list[list[str]] = [[]]
    after_gap = False
    for line in text.split("\n"):
        if (after_gap and line[:1].strip()) or _ITEM.match(line) or _BEAT.match(line.lstrip()):
            paragraphs.append([])
        paragraphs[-1].append(line)
        after_gap = not line.strip()
    return [paragraph for lines in paragraphs if (paragraph := "\n".join(lines).strip())]


@lru_cache(maxsize=2 * limits.COUNTERS)
def beats_in(text: str) -> tuple[Beat, ...]:
    """The beats in a text, lowest first. Those with the same number are joined. Each keeps its `At 4:`."""
    found: dict[int, list[str]] = {}
    for paragraph in paragraphs_in(text):
        if match := _BEAT.match(paragraph):
            found.setdefault(int(match["at"]), []).append(paragraph)
    return tuple(Beat(at, "\n\n".join(found[at])) for at in sorted(found))


def beats_of(counter: Counter) -> list[Beat]:
    """The beats that a counter can reach.

    If its text has none for being full, the rest of the text becomes that beat.
    """
    beats = [beat for beat in beats_in(counter.secret) if beat.at <= counter.size]
    # An Investigator's plain counter, such as ammunition, has no beat for being full.
    full_is_a_beat = counter.being is None or counter.every or counter.secret
    if full_is_a_beat and not (beats and beats[-1].at == counter.size):
        rest = "\n\n".join(each for each in paragraphs_in(counter.secret) if not _BEAT.match(each))
        beats.append(Beat(counter.size, (rest if beats else counter.secret) or counter.text))
    return beats


def _reached(counter: Counter) -> list[Beat]:
    if counter.count >= counter.size:
        return beats_of(counter)
    return [beat for beat in beats_in(counter.secret) if beat.at <= counter.count]


def put_counter(play: Play, counter: Counter) -> list[int]:
    """Saves a counter, and returns the numbers of the beats that it has just reached. Use it for every change of count.

    A beat that is reached a second time is due again. A new counter's starting count makes no beat due.
    """
    before = play.game.all(Counter).get(counter.id)
    play.put(counter)
    had = {beat.at for beat in _reached(before)} if before else ()
    reached = [beat.at for beat in _reached(counter) if beat.at not in had]
    if before is None:
        for at in reached:
            add_tick(play, counter.id, beat=at)
        return []
    if reached:
        for tick in list(play.game.all(Tick).values()):
            if tick.thing == counter.id and tick.beat in reached:
                play.drop(tick)
    return reached


def due_beats(sight: Sight) -> list[DueBeat]:
    """The due beats of the present Investigation, by counter and then lowest first. Empty for a player."""
    if not sight.viewer.overseer:
        return []
    counters = sight.records(Counter, lambda each: _reached(each) and each.runs_in(sight.scene.investigation))
    reached = [DueBeat(counter, beat) for counter in counters for beat in _reached(counter)]
    done = {(tick.thing, tick.beat) for tick in sight.records(Tick)} if reached else ()
    return [each for each in reached if (each.counter.id, each.beat.at) not in done]


@action(ActionKind.CHANGE)
def finish_beat(play: Play, counter: int, at: int) -> None:
    """Marks a due beat as done. The table is not told."""
    due = next((each for each in due_beats(play.sight) if (each.counter.id, each.beat.at) == (counter, at)), None)
    if due is None:
        raise Refusal("That is no longer due.")
    add_tick(play, counter, beat=at)
    play.emit(BeatFinished(due.counter.name, at))


def add_tick(play: Play, thing: int, *, cue: int | None = None, beat: int | None = None) -> None:
    """Adds a tick. At the limit, it deletes the oldest one first."""
    ticks = play.game.all(Tick)
    if len(ticks) >= limits.TICKS:
        play.drop(next(iter(ticks.values())))
    play.put(Tick(id=play.new_id(), thing=thing, cue=cue, beat=beat))
