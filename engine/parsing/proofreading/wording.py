"""Finds spoilers in text for players, mistyped cues, and unfinished writing."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from engine.constants import CONDITIONS, DIFFICULTIES, MAX_THREAT, SPELLINGS, TRAIT_NAMES
from engine.errors import quoted
from engine.links import plain_words
from engine.model.challenges import Challenge
from engine.names import fold
from engine.parsing.cases.outline import Fault, Problem, ThingKind
from engine.parsing.cases.vocabulary import SECRET
from engine.parsing.cues import cue_text, cues_in
from engine.parsing.proofreading.things import TextLine, Written, near_miss

_ASIDE = re.compile(r"[(\[](?=[^()\[\]]*[^\W\d]{2})[^()\[\]]++[)\]]")
_TELLING = re.compile(
    r"\b(?:secretly|red herring|culprit|spoilers?|a\.?k\.?a)\b"
    r"|(?:[,:–—]| -| is) (?:the |a |an )?(?:real |true )?(?:really|actually|killer|murderer|villain|traitor|lying)\b",
    re.IGNORECASE,
)
_FOR_THE_OVERSEER = re.compile(
    r"\b(?:[GD]M|Overseer|PCs?|NPCs?)\b|(?i:\b(?:the|your) players\b|\bred herring\b|\bif (?:they|the investigators) "
    r"(?:fail|pass|succeed|roll)\b|[(\[](?:secret|spoiler|note|keeper)\b"
    r"|[(\[][^()\[\]]{0,60}\b(?:really|actually|secretly|in fact|in truth|is lying)\b"
    r"|\b(?:Check|Stakes):)"
)
_UNFINISHED = re.compile(
    r"\b(?:TODO|TO DO|TBD|TBC|TK|FIXME|XXX+)\b|(?<!\S)\?{3,}|(?i:\blorem ipsum\b|\[(?:insert|todo|name)\b)"
)
_BROKEN_PICTURE = re.compile(r"!\[[^\[\]]*+\] ?\(?[^\s()]++|!\([^()]++\)|! \[|^[\w/.-]+\.(?:png|jpe?g|webp|gif)$")
_GAME_WORDS = {fold(word): word for word in (*TRAIT_NAMES.things, *SPELLINGS, *CONDITIONS, "Threat", "Fear", "damage")}
_BESIDE_A_NUMBER = re.compile(
    r"\b(?:(?:will|first|equipment) \w++|[a-z]{4,}+)(?= (?:check|\d))|(?<=\d )[a-z]{3,}+", re.IGNORECASE
)
# Text in the shape of a cue. Each has a pattern, a valid stand-in for the pattern's group, and advice.
_CUE_SHAPES = [
    (
        re.compile(r"\bThreat(:? ?(?:\d++|one|two|three|four|five|six|seven|eight|nine|ten))(?=[.,;]|$)"),
        " 3",
        f"Write it like Threat 3, with a figure from 1 to {MAX_THREAT}.",
    ),
    (
        re.compile(
            r"\b((?:(?i:raise|increase|set)s? (?:the )?Threat|Threat (?:rises|increases|goes up)) (?:to|by) \d++)"
        ),
        "Threat 3",
        "Write it like Threat 3.",
    ),
    (
        re.compile(r"\b(?:[A-Z][a-z]++ ){1,2}([3-9]\d|1\d\d)(?=[.;)]|$)"),
        "10",
        f"A difficulty is at most {max(DIFFICULTIES.values())}.",
    ),
    (
        re.compile(
            r"\b(?:[Tt]ake|[Ss]uffer|[Cc]ost|[Ll]ose)s? (?:\d*d\d++|\d++(?= [a-z]++ damage)) (?!less )"
            r"([A-Z][a-z]++(?<!s)|[a-z]++ damage)\b"
        ),
        "Fear",
        "Write it like 2d10 Fear or 2d6 damage.",
    ),
    (
        re.compile(r"(?<=[a-z,;] )([A-Z][a-z]+(?:ed|en|ing)) (?:for )?\d[\dd]*+ (?i:round|turn)s?\b"),
        "Panicked",
        "Use one of the game's Conditions, as in Panicked 1 round.",
    ),
]
_BEFORE_STAKES = re.compile(r"\d([,:]|,? or| [-–—]) (\d*d?\d++ (?:[Ff]ear|damage))\b")


def _is_ever_shown(thing: Written) -> bool:
    return thing.is_opening or thing.section.kind is not ThingKind.NOTE or bool(thing.section.shown)


def _spoiler_in(line: TextLine) -> str | None:
    text = plain_words(line.text)
    found = [cue_text(cue) for cue in cues_in(text)] or _FOR_THE_OVERSEER.findall(text)
    return f"Players would read {quoted(found[0])}. If it is for you, move it to a line with no >." if found else None


def spoilers(things: Sequence[Written]) -> Iterator[Problem]:
    names = [
        re.sub(r"(?i)^(?:the|an?) ", "", each.item.title) for each in things if each.section.kind is ThingKind.ENTITY
    ]
    entity = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b", re.IGNORECASE) if names else None
    for thing in things:
        section = thing.section
        if (_ASIDE.search(section.title) or _TELLING.search(section.title)) and _is_ever_shown(thing):
            advice = f"Players see the whole title {quoted(section.title)}. Move any aside into the text below it."
            yield Problem(section.line, advice, Fault.SPOILER)
        for line in filter(lambda line: line.quoted, thing.lines()):
            if message := _spoiler_in(line):
                yield Problem(line.number, message, Fault.SPOILER)
        if entity and (thing.is_opening or section.kind is ThingKind.INVESTIGATOR):
            for line in [TextLine(section.line, section.title, quoted=True), *thing.lines()]:
                if line.quoted and (name := entity.search(plain_words(line.text))):
                    message = f"Players read this at the start, and it names {quoted(name[0])}, a hidden Entity."
                    yield Problem(line.number, f"{message} Reword it.", Fault.SPOILER)
        for part in section.parts:
            file = posixpath.basename(part.picture)
            if part.quoted and SECRET.search(file.replace("_", " ")):
                message = f"Players would see the picture {quoted(file)}. If it is for you, take away its >."
                yield Problem(part.line, message, Fault.SPOILER)


def _adds_a_cue(text: str, span: tuple[int, int], replacement: str) -> bool:
    """Whether replacing this span of the text makes a cue that was not there."""
    start, end = span
    left, right = text[max(start - 40, 0) : start], text[end : end + 40]
    before, after = ([cue.effect for cue in cues_in(left + each + right)] for each in (text[start:end], replacement))
    return any(effect not in before for effect in after)


def _unreadable_cue(text: str) -> str | None:
    """A warning if text has the shape of a cue, but a word or a number that the game does not have."""
    for pattern, stand_in, advice in _CUE_SHAPES:
        for match in pattern.finditer(text):
            if not cues_in(match[0]) and _adds_a_cue(text, match.span(1), stand_in):
                return f"{quoted(match[0])} is no cue. {advice}"
    return None


def _stakes_apart(text: str) -> str | None:
    """A warning if a cost follows a Check with no semicolon, and so does not depend on failing it."""
    for match in _BEFORE_STAKES.finditer(text):
        joined = f"{text[max(match.start() - 40, 0) : match.start(1)]}; {match[2]}"
        last = [cue.effect for cue in cues_in(joined)[-1:]]
        if last and isinstance(last[0], Challenge) and _adds_a_cue(text, match.span(1), ";"):
            return f"{quoted(match[2])} is not tied to the Check before it. Join them like Will Power 12; 2d10 Fear."
    return None


def _mistyped_cue(text: str) -> str | None:
    """A warning if correcting one word's spelling or capitals would make a new cue."""
    for word in _BESIDE_A_NUMBER.finditer(text):
        # A word in lower case before a number is usually prose, so there it must be spelt right.
        key, may_be_misspelt = fold(word[0]), word[0][0].isupper() or text[word.start() - 2].isdigit()
        near = key if key in _GAME_WORDS else may_be_misspelt and near_miss(key, _GAME_WORDS)
        if near and _GAME_WORDS[near] != word[0]:
            follows_dice = re.search(r"\dd\d+ $", text[max(word.start() - 40, 0) : word.start()])
            is_likely = follows_dice or word[0][0].isupper() or len(word[0]) > 4
            if is_likely and _adds_a_cue(text, word.span(), _GAME_WORDS[near]):
                return f"{quoted(word[0])} makes no cue. Did you mean {_GAME_WORDS[near]}?"
    return None


def wording_problems(thing: Written) -> Iterator[Problem]:
    for line in [TextLine(thing.section.line, thing.section.title, quoted=True), *thing.lines()]:
        text = line.text.replace("*", "")
        if not line.quoted and (message := _mistyped_cue(text) or _unreadable_cue(text) or _stakes_apart(text)):
            yield Problem(line.number, message, Fault.CUE)
        if unfinished := _UNFINISHED.search(line.text):
            yield Problem(
                line.number, f"{quoted(unfinished[0])} marks something unfinished. Finish it, or take it out."
            )
        if picture := _BROKEN_PICTURE.search(line.text):
            yield Problem(
                line.number, f"{quoted(picture[0])} is no picture. Write it like ![](map.png).", Fault.PICTURE
            )
    for part in thing.section.parts:
        if part.text.count("**") % 2 and not part.text.startswith("```"):
            yield Problem(part.line, "A ** in this passage has no partner, so it shows as it is. Add the other.")
