"""Finds cues in a secret text. A pattern locates the words, and then the command's own parser reads them.

Prose is full of numbers, so anything that could have another meaning is not a cue.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from engine.action import who
from engine.action.play import Play
from engine.constants import (
    CONDITION_SPELLINGS,
    CONDITIONS,
    DIFFICULTIES,
    EASIEST_RC,
    FEAR,
    HARDEST_RC,
    MAX_THREAT,
    SPELLINGS,
    TRAIT_NAMES,
)
from engine.errors import Refusal
from engine.links import plain_words
from engine.model.challenges import Challenge, Stakes
from engine.model.cues import Cue
from engine.model.notes import Note
from engine.model.showings import Showable
from engine.parsing.challenges import challenge_text, parse_challenge_text
from engine.parsing.stakes import parse_stakes, stakes_text
from engine.rules.beats import DueBeat, add_tick, due_beats, paragraphs_in
from engine.rules.casebook import find_thing
from engine.rules.cues import do_cue, used_cues
from engine.rules.links import linked


def _any_of(names: Iterable[str]) -> str:
    return rf"(?:{'|'.join(sorted(names, key=len, reverse=True)).replace(' ', _SPACE)})\b"


_SPACE = r"\s"
# The words that may follow a cue's number. Any other may be what it counts: "Hearing 3 knocks", "Driving 20 miles".
SMALL_WORDS = (
    "to|from|for|on|or|and|but|if|when|while|before|after|until|as|at|each|with|then|now|again|unless|once|here|in|by"
    "|check|roll|test|is|will|gets|finds|reveals|shows|notices|opens|lets|tells|makes|wins|gives|earns"
)
_ENDS = (
    rf"(?![.,:][0-9]|\s?[-–/%×*+]\s?[0-9]|\s(?:to|or)\s[0-9]+\b(?!\s(?:Fear|damage)))"
    rf"(?=[^\w\s%'’-]|\s*$|\n|\s[^\w\s]|\s(?:{SMALL_WORDS})\b)"
)

_THREAT = rf"[Tt]hreat(?:\s[Ll]evel)?:?\s\+?(?P<points>[0-9]+){_ENDS}|\+?(?P<points_first>[0-9]+)\sThreat\b"

# A mistyped "Will Power" is not the Skill Power.
_TRAIT = r"(?!(?:(?<=[Ww][il]{2} )|(?<=[Ww][il]{3} )|(?<=[Ww][il]{4} ))Power)" + _any_of(
    [*TRAIT_NAMES.things, *SPELLINGS]
)
_ROLL = r"\s(?:[Cc]heck|roll|test)\b"
_LABELLED = r"[RD]C\s?[0-9]+"
# A lower number is probably a Rank, and a higher one a distance or a speed.
_BARE_RC = rf"(?:{'|'.join(map(str, range(EASIEST_RC, HARDEST_RC + 1)))})"
_NAMED_RC = _any_of(DIFFICULTIES)
_CHECK = "|".join(
    [
        rf"{FEAR}\s[Cc]hecks?\b",
        rf"{_TRAIT}(?:{_ROLL})?,?\s(?:at\s|against\s|vs\.?\s)?(?:{_LABELLED}|{_NAMED_RC}){_ENDS}",
        rf"{_TRAIT}(?:{_ROLL})?\s(?:{_BARE_RC}{_ENDS}|\((?:{_LABELLED}|{_BARE_RC}|{_NAMED_RC})\))",
        rf"{_LABELLED}\s{_TRAIT}|{_NAMED_RC}\s{_TRAIT}{_ROLL}",
    ]
)

_AMOUNT = r"(?:[0-9]*[dD][0-9]+(?:\s?\+\s?[0-9]*[dD]?[0-9]+|\s?-\s?[0-9]+)*|[0-9]+)"
_CONDITION = _any_of([*CONDITIONS, *CONDITION_SPELLINGS])
_SPAN = rf"{_AMOUNT}\s(?i:round|turn|second|minute|min|hour|day|week)s?\b"
_COST = (
    rf"(?:\+?{_AMOUNT}\s(?:points?\sof\s)?(?:[Ff]ear\b(?!\s(?i:checks?|effects?))|[Dd]amage\b)"
    rf"|[Ll]oses?\s{_AMOUNT}\sVitality\b"
    rf"|{_CONDITION}\s(?:for\s)?{_SPAN}(?:\s(?:and\s)?{_SPAN})*(?!\s(?:and\s)?(?:a\shalf|{_SPAN})|\s(?:ago|later)))"
)
_COSTS = rf"{_COST}(?:(?:,\s|,?\sand\s)(?:{_COST}|{_CONDITION}(?=[.,;]|\s*$)))*"
_CUE = re.compile(
    rf"(?<![\w+/×−–-])(?<![0-9][.,:])(?!(?<=[0-9] )[dD][0-9])(?:{_THREAT}"
    rf"|(?P<check>{_CHECK})(?:(?:;|,?\sor\s(?:take|suffer))\s(?P<stakes>{_COSTS}))?"
    rf"|(?P<costs>{_COSTS}))"
)
# Words before a cue that make it a level, a gain, part of a sum, or something not to do.
_NOT_A_CUE = re.compile(
    r"(?:\b(?:no|not|don.t|never|without|at|above|below|over|under|than|past|to|by|half|half of|double|twice|minus|less"
    r"|ha(?:s|ve)|reach(?:es)?|(?:ease|heal|remove|recover|restore|ignore|absorb|prevent|reduce|lose|resist)s?)"
    r"(?: (?:call |make |roll |ask )?(?:for )?an?)?|[0-9] ?(?:[-−–+x×*/]|or)|[−–<>≤≥]|\bRanks?:.*|\bSkills?:.*) ?$",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"(?<![0-9])\*|\*(?! ?[0-9])|[_`\\]")
_LOOK_BACK = 80


def _effect(match: re.Match[str]) -> int | Challenge | Stakes | None:
    check, stakes, costs = (" ".join((match[name] or "").split()) for name in ("check", "stakes", "costs"))
    if check:
        return parse_challenge_text(f"{check.replace('hecks', 'heck')}; {stakes}")
    if costs:
        return parse_stakes(costs)
    points = match["points"] or match["points_first"]
    return int(points) if len(points) < 3 and 1 <= int(points) <= MAX_THREAT else None


def without_markup(text: str) -> str:
    return _MARKUP.sub("", plain_words(text))


def is_ruled_out(text: str, start: int) -> bool:
    """Whether the words before this place show that no cue is meant, as in "at 50 Fear"."""
    return bool(_NOT_A_CUE.search(" ".join(text[max(start - _LOOK_BACK, 0) : start].split())))


def placed_effects(text: str) -> Iterator[tuple[range, int | Challenge | Stakes]]:
    """Where each cue is in a text without markup, and what it does."""
    for match in _CUE.finditer(text):
        if not is_ruled_out(text, match.start()):
            with suppress(Refusal):
                if effect := _effect(match):
                    yield range(*match.span()), effect


@lru_cache(maxsize=64)
def cues_in(text: str) -> tuple[Cue, ...]:
    """The cues in a text, in the order written. To get those of one beat or page, filter them by `paragraph`."""
    cues, seen = [], Counter[str]()
    for paragraph in paragraphs_in(text):
        for _, effect in placed_effects(without_markup(paragraph)):
            seen[paragraph] += 1
            cues.append(Cue(zlib.crc32(paragraph.encode(), seen[paragraph]), effect, paragraph))
    return tuple(cues)


def cue_text(cue: Cue) -> str:
    """The cue in standard form, as a label."""
    if isinstance(cue.effect, Challenge):
        text = challenge_text(cue.effect)
        return text.replace(FEAR, "Fear Check", 1) if cue.effect.trait == FEAR else text
    return stakes_text(cue.effect) if isinstance(cue.effect, Stakes) else f"Threat {cue.effect}"


def use_cue(play: Play, thing: int, key: int, names: who.Several = "party") -> None:
    """Performs the thing's cue that has this key. Refuses if the text has changed since."""
    cue = next((cue for cue in cues_in(find_thing(play.sight, thing).secret) if cue.key == key), None)
    if cue is None or not play.actor.overseer:
        raise Refusal("That text has changed since. Open its card again.")
    do_cue(play, thing, cue, names)
    finish_completed_beats(play, key)


def cues_of_beat(due: DueBeat) -> list[Cue]:
    return [cue for cue in cues_in(due.counter.secret) if cue.paragraph in due.beat.text]


def finish_completed_beats(play: Play, step: int) -> None:
    """Finishes each due beat whose last step has just been taken. `step` is a cue's key, or a shown thing's id.

    A beat's steps are to use its cues and to show what it links to. A place need not be shown.
    """
    sight = play.sight
    for due in due_beats(sight):
        used = used_cues(sight, due.counter.id)
        is_done = {cue.key: cue.key in used for cue in cues_of_beat(due)}
        for thing in linked(play.game, sight, due.counter, due.beat.text):
            if isinstance(thing, Showable):
                is_done[thing.id] = thing.known_to_any or (isinstance(thing, Note) and thing.kind == "place")
        if step in is_done and all(is_done.values()):
            add_tick(play, due.counter.id, beat=due.beat.at)
