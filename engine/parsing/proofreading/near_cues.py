"""Finds secret text that has the shape of a cue, but is not read as one.

Each word becomes a letter for its role, whatever its spelling or capitals. A shape is a pattern of those letters.
"""

import re
from calendar import month_name
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.constants import CONDITION_SPELLINGS, CONDITIONS, DIFFICULTIES, MAX_THREAT, SPELLINGS, TRAIT_NAMES
from engine.errors import quoted
from engine.names import fold
from engine.parsing.cases.outline import Fault, Problem
from engine.parsing.challenges import SKILLS_OF_OTHER_GAMES
from engine.parsing.cues import SMALL_WORDS, is_ruled_out, placed_effects, without_markup
from engine.parsing.proofreading.settings import odd_stakes
from engine.parsing.proofreading.things import NUMBER_WORDS, Written, near_miss

# The game's own words, each with its role. Written in lower case, a word has its role's small letter.
_TERMS = {
    fold(word): (role, word)
    for role, words in {
        "S": [*TRAIT_NAMES.things, *SPELLINGS],
        "C": [*CONDITIONS, *CONDITION_SPELLINGS],
        "T": ["Threat"],
        "F": ["Fear", "damage"],
        "K": ["check"],
    }.items()
    for word in words
}
_ROLES = {
    word: role
    for role, words in {
        "K": "roll test save savingthrow",
        "R": "dc rc difficulty",
        "n": f"{NUMBER_WORDS}|x".replace("|", " "),
        "U": "round rounds turn turns",
        "X": "sanity san hp hitpoints stress dmg",
        "L": "take takes cost costs lose loses suffer suffers deal deals",
        "a": "a an",
        "z": " ".join(["less fewer day room level floor page age aged", *month_name]).lower(),
        "o": " ".join(set(SMALL_WORDS.split("|")) - {"check", "roll", "test"}),
    }.items()
    for word in words.split()
}
_TOKEN = re.compile(
    r"(?P<D>\b\d*[dD]\d[\dO]*+|\d++[dD]\b|\d++ ?[-–] ?\d++|\d++[Oo]\b)|(?P<N>\d{1,3}+(?![.,:]?\d|st|nd|rd|th))"
    r"|(?i:(?:w?[il]{2,4} p|first a|equipment u)[a-z]{1,5}(?= ?\d| check)|(?:fi|eq)[a-z]++ (?:aid|use)\b|spot hidden"
    r"|will power|first aid|library use|fast talk|hit points|saving throw)"
    r"|[^\W\d]++(?:['’]\w++)?|\d[\d.,:]*+|\n(?=[-*\d])|\S"
)
_MAY_HOLD_ONE = re.compile(
    r"\d|Threat|San|\b(?:ch[eck]{2,3}|roll|test|sav|damage|round|turn)|[a-z] [A-Z]", re.IGNORECASE
)
_END = r"(?=[.,;:)!oK-]|$)"
_LOW, _HIGH = min(DIFFICULTIES.values()), max(DIFFICULTIES.values())
_CHECK = f"Write a Skill of this game and a difficulty, like Vision 10: at least {_LOW}, and at most {_HIGH}."
# W is any other capitalised word, P is one such as Stunned, and w is the rest. N is a figure, and D is like dice.
_SHAPES = [
    (re.compile(shape), advice)
    for shape, advice in [
        (
            r"SN(?:[,:.-]|o)[ND]F",
            "The cost is not tied to the Check before it. Join them like Will Power 12; 2d10 Fear.",
        ),
        (rf"[Ss]K?[:(-]?o?R?[NnD]{_END}|(?<=[a-z])SN|NS{_END}|(?<!w)SK|RN[SW]|[WP]K?,?\(?RN|(?<=a)[WX]K", _CHECK),
        (r"(?<![WN])[WPXw]K?N(?=;[ND][FX])|(?<=K)W+N|XN|(?<![^.:])WN(?=\.|$)", _CHECK),
        (r"(?<=[aow.])[Ff]K(?!N)|^FK", "Write it as Fear Check."),
        (
            rf"T[wo:=+-]{{0,3}}[NnD]|tw?oN{_END}|(?<![^.o])T(?=\.|$)",
            f"Write it like Threat 3, with a figure from 1 to {MAX_THREAT}.",
        ),
        (
            rf"N?[ND][wW]?F|nF|[ND]f|F:?D|F:?N{_END}|[ND](?:wo?)?X|(?<=SN;)[ND][wWND]+|(?<=[L;])(?:DW|[ND](?=[.,;o]|$))",
            "Write it like 2d10 Fear or 2d6 damage.",
        ),
        (
            rf"[CcP]\(?o?[NnDa]U|C[ND](?:{_END}|w\.)|(?<=F,)(?:P{_END}|WNU)",
            "Give one of the game's Conditions and its time, like Panicked 1 round.",
        ),
        (r"(?<=a)K(?=o?[SW])|(?<=[a-z])X", "That is from another game. Use a Skill, Fear or damage."),
    ]
]
# Words before a shape which show that it speaks of a rule, and asks for nothing.
_ONLY_A_MENTION = re.compile(r"\b(?:if|when|once|while|until|don.t \w+|never \w+)(?: the)? $", re.IGNORECASE)


class _Word(NamedTuple):
    role: str
    meant: str = ""  # the game's word, if this is another way to write it


@lru_cache(maxsize=4096)
def _word(typed: str, begins_a_sentence: bool) -> _Word:
    key, is_capital = fold(typed), typed[0].isupper()
    if not typed[0].isalpha():
        return _Word({"–": "-", "—": "-", "\n": "."}.get(typed, typed[0]))
    if typed == "Will" and not begins_a_sentence:
        return _Word("S", "Will Power")
    if key in _ROLES:
        return _Word("w" if typed in ("sanity", "stress") else _ROLES[key])
    if is_capital and key in SKILLS_OF_OTHER_GAMES and key != "investigation":
        return _Word("s" if begins_a_sentence else "S", SKILLS_OF_OTHER_GAMES[key])
    near = key if key in _TERMS else near_miss(key, _TERMS)
    # Most words that differ in their first letter or their ending are other words: Tower, checks, damaged.
    if near and (near == key or near[1:] == key or (near[0] == key[0] and key[:-1] != near)):
        role, term = _TERMS[near]
        if is_capital or near == key or len(key) > 3:
            is_proper = is_capital or term.islower() or near[1:] == key
            return _Word(role if is_proper else role.lower(), "" if typed in (term, term.title()) else term)
    if is_capital and typed.endswith(("ed", "en")):
        return _Word("P")
    return _Word("W" if is_capital else "w")


def _near_cues(text: str, titles: set[str]) -> Iterator[tuple[int, str]]:
    """Where each near cue starts, and what is wrong with it."""
    tokens, words = list(_TOKEN.finditer(text)), list[_Word]()
    for token in tokens:
        begins = not words or words[-1].role in '.!"“-'
        words.append(_Word(token.lastgroup) if token.lastgroup else _word(token[0], begins))
    roles, cues = "".join(word.role for word in words), list(placed_effects(text))
    yield from ((place.start, odd) for place, effect in cues if (odd := odd_stakes(effect)))
    for shape, advice in _SHAPES:
        for match in shape.finditer(roles):
            start, end = tokens[match.start()].start(), tokens[match.end() - 1].end()
            typed = text[start:end].rstrip(".")
            if any(start in place and end - 1 in place for place, _ in cues) or fold(typed) in titles:
                continue
            if not (is_ruled_out(text, start) or _ONLY_A_MENTION.search(text[max(start - 30, 0) : start])):
                meant = next((word.meant for word in words[match.start() : match.end()] if word.meant), "")
                yield start, f"{quoted(typed)} is no cue. {f'Did you mean {meant}?' if meant else advice}"


def near_cues(things: Sequence[Written]) -> Iterator[Problem]:
    titles = {fold(thing.title) for thing in things}
    for part in (part for thing in things for part in thing.section.parts if not (part.quoted or part.rows)):
        text, messages = without_markup(part.text), dict[int, str]()
        for start, message in _near_cues(text, titles) if _MAY_HOLD_ONE.search(text) else ():
            messages.setdefault(part.line + text.count("\n", 0, start), message)
        yield from (Problem(line, message, Fault.CUE) for line, message in messages.items())
