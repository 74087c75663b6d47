"""Finds secret text that has the shape of a cue, but is not read as one.

Each word is given a role, whatever its spelling or capitals. A shape is a regular expression over those roles.
"""

import re
from calendar import month_name
from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.constants import CONDITION_SPELLINGS, CONDITIONS, EASIEST_RC, HARDEST_RC, MAX_THREAT, SPELLINGS, TRAIT_NAMES
from engine.errors import quoted
from engine.names import fold
from engine.parsing.cases.outline import Fault, Problem
from engine.parsing.challenges import SKILLS_OF_OTHER_GAMES
from engine.parsing.cues import SMALL_WORDS, is_ruled_out, placed_effects, without_markup
from engine.parsing.proofreading.things import NUMBER_WORDS, Written, near_miss
from engine.parsing.proofreading.values import odd_stakes

# Without these, the forms of a verb are the same: frozen and freezing.
_INFLECTION = re.compile(r"(?:ing|ed|en)$|[aeiou]")
_CONDITION_STEMS = {_INFLECTION.sub("", fold(name)): name for name in CONDITIONS}
_NUMBERED = ("day", "room", "area", "floor", "scene", "act", "part", "page", "age", "aged")
# The game's words, which may be mistyped. One that lacks its capital has its role in lower case.
_TERMS = {
    fold(word): (role, word)
    for role, words in {
        "Skill": [*TRAIT_NAMES.things, *SPELLINGS],
        "Condition": [*CONDITIONS, *CONDITION_SPELLINGS],
        "Threat": ["Threat"],
        "Cost": ["Fear", "damage"],
        "Check": ["check"],
    }.items()
    for word in words
}
_PLAIN_WORDS = {
    word: role
    for role, words in {
        "small": SMALL_WORDS,
        "Check": "check|roll|test|save|savingthrow|callfor",
        "label": "dc|rc|difficulty",
        "spelt": f"{NUMBER_WORDS}|x",
        "unit": "round|rounds|turn|turns",
        "foreign": "sanity|san|hp|hitpoints|stress|dmg",
        "takes": "take|takes|cost|costs|lose|loses|suffer|suffers|deal|deals",
        "a": "a|an",
        "named": "easy|medium|hard|impossible|difficult|extreme",
        "neutral": "|".join(["less|fewer|the|this|that|any|each|every|their", *_NUMBERED, *month_name]).lower(),
    }.items()
    for word in words.split("|")
}
# The other roles are `number`, `dice` (or what is like them), `Name`, `Stunned` (a Name that ends so) and `word`.
_TOKEN = re.compile(
    r"(?P<dice>\b\d*[dD]\d[\dO]*+|\d++[dDOo]\b|\d++ ?[-–x] ?\d++)|(?P<number>\d{1,3}+(?![.,:]?\d|st|nd|rd|th))"
    r"|(?i:(?:w?[il]{2,4} p|first a|equipment u)[a-z]{1,5}(?= ?\d| check)|(?:fi|eq)[a-z]++ (?:aid|use)\b"
    r"|call for|will power|spot hidden|library use|fast talk|hit points|saving throw)"
    r"|[^\W\d]++(?:['’]\w++)?|\d[\d.,:]*+|\n(?=[-*\d])|\S"
)
_END = "(?=[.,;:)!-]|small|Check|$)"
_SHAPES = {
    "The cost is not tied to the Check before it. Join them like Will Power 12; 2d10 Fear.": [
        "Skill number [,:.- small] [number dice] Cost"
    ],
    f"Write a Skill of this game and a difficulty, like Vision 10: at least {EASIEST_RC}, and at most {HARDEST_RC}.": [
        f"Skill Check? [-:(]? (small? label? [number dice] | label? spelt) {_END}",  # Vision: 3
        f"skill Check? label? number {_END}",
        f"(?<=[word small a])Skill number | number Skill {_END}",
        "(?<!neutral)Skill Check | (?<=a)[Name foreign] Check",  # a Vision check, a Luck roll
        "label number [Skill Name] | [Name Stunned] Check? ,? [(]? label number",  # DC 12 Wisdom
        "(?<![Name number])[Name Stunned foreign word] Check? number (?=; [number dice] [Cost foreign])",
        "Check Skill (?=[.,;]|small|$) | Skill [(]? Name? named",  # Roll Vision.
        "(?<=Check)Name+ number | (?<![^.:])Name number (?=[.]|$)",  # Roll Nerve 12
    ],
    "Write it as Fear Check.": ["(?<![^. a small word])[Cost cost] Check (?!number)"],
    f"Write it like Threat 3, with a number from 1 to {MAX_THREAT}.": [
        f"Threat [-:=+ word small]{{0,3}} ([number dice] | spelt {_END})",
        f"threat word? small number {_END} | (?<![^. small])Threat (?=[.]|$)",
    ],
    "Write it like 2d10 Fear or 2d6 damage.": [
        "number? [number dice] Cost | (?<!Name)[number dice] [word Name] Cost | spelt Cost",
        "[number dice] (cost | (word small?)? foreign)",
        f"Cost :? (dice | number {_END})",
        "(?<=Skill number ;)[number dice] [word Name]+",
        "(?<=[; takes])(dice (Name | (?=small)) | [number dice] (?=[.,;]|$))",
    ],
    "Give one of the game's Conditions and its time, like Panicked 1 round.": [
        "[Condition condition Stunned] [(]? small? [number spelt dice a] unit",
        f"Condition [number dice] ({_END} | word [.]) | (?<=Cost ,)(Stunned {_END} | Name number unit)",
    ],
    "That is from another game. Use a Skill, Fear or damage.": [
        "(?<=[word small a takes neutral])foreign | foreign number"
    ],
}
# Words before a shape which show that it speaks of a rule, and asks for nothing.
_ONLY_A_MENTION = re.compile(r"\b(?:if|when|once|while|until|don.t \w+|never \w+)(?: the)? $", re.IGNORECASE)


@lru_cache
def _symbol(role: str) -> str:
    """One character for a role, so that a pattern's position is a word's position. Punctuation stands for itself."""
    return chr(0x4E00 + _ROLES.index(role)) if role in _ROLES else role


_ROLES = sorted({*re.findall("[A-Za-z]+", " ".join(map(" ".join, _SHAPES.values()))), "neutral", "check"})
_PATTERNS = {
    advice: re.compile(re.sub("[A-Za-z]+", lambda role: _symbol(role[0]), "|".join(shapes)).replace(" ", ""))
    for advice, shapes in _SHAPES.items()
}


@lru_cache(maxsize=4096)
def _role(typed: str, begins_a_sentence: bool) -> tuple[str, str]:
    """A word's role, and the game's own word if this is a wrong way to write it."""
    key, is_capital = fold(typed), typed[0].isupper()
    if not typed[0].isalpha():
        return {"–": "-", "—": "-", "\n": "."}.get(typed, typed[0]), ""
    if typed == "Will" and not begins_a_sentence:
        return "Skill", "Will Power"
    if key in _PLAIN_WORDS and typed not in ("sanity", "stress", "hard", "easy", "difficult"):
        return _PLAIN_WORDS[key], ""
    if is_capital and key in SKILLS_OF_OTHER_GAMES and key != "investigation":
        return "skill" if begins_a_sentence else "Skill", SKILLS_OF_OTHER_GAMES[key]
    near = key if key in _TERMS else near_miss(key, _TERMS) if is_capital or len(key) > 3 else None
    # Most words that differ in their first letter or their ending are other words: Tower, checks, damaged.
    if near and (key in (near, near[1:]) or (near[0] == key[0] and key[:-1] != near)):
        role, term = _TERMS[near]
        has_its_capital = is_capital or term.islower() or key == near[1:]
        return role if has_its_capital else role.lower(), "" if typed in (term, term.title()) else term
    if is_capital and key.endswith(("ing", "ed", "en")) and (stem := _INFLECTION.sub("", key)) in _CONDITION_STEMS:
        return "Stunned", _CONDITION_STEMS[stem]
    is_a_state = typed.endswith("ed" if begins_a_sentence else ("ed", "en"))
    return "word" if not is_capital else "Stunned" if is_a_state else "Name", ""


def _near_cues(text: str, titles: set[str]) -> Iterator[tuple[int, str]]:
    """Where each near cue starts, and what is wrong with it."""
    tokens, words = list(_TOKEN.finditer(text)), list[tuple[str, str]]()
    for token in tokens:
        begins_a_sentence = not words or words[-1][0] in '.!?"“-'
        words.append((token.lastgroup, "") if token.lastgroup else _role(token[0], begins_a_sentence))
    symbols, cues = "".join(_symbol(role) for role, _ in words), list(placed_effects(text))
    yield from ((place.start, odd) for place, effect in cues if (odd := odd_stakes(effect)))
    in_a_cue = {at: place for place, _ in cues for at in place}
    for advice, pattern in _PATTERNS.items():
        for match in pattern.finditer(symbols):
            start, end = tokens[match.start()].start(), tokens[match.end() - 1].end()
            typed, before = text[start:end].rstrip("."), text[max(start - 30, 0) : start]
            is_read = end - 1 in in_a_cue.get(start, ()) or fold(typed) in titles
            if not (is_read or is_ruled_out(text, start) or _ONLY_A_MENTION.search(before)):
                meant = next((term for _, term in words[match.start() : match.end()] if term), "")
                yield start, f"{quoted(typed)} gets no button. {f'Did you mean {meant}?' if meant else advice}"


def near_cues(things: Sequence[Written]) -> Iterator[Problem]:
    titles = {fold(thing.title) for thing in things}
    for part in (part for thing in things for part in thing.section.parts if not (part.quoted or part.rows)):
        text, messages = without_markup(part.text), dict[int, str]()
        for start, message in _near_cues(text, titles):
            messages.setdefault(part.line + text.count("\n", 0, start), message)
        yield from (Problem(line, message, Fault.CUE) for line, message in messages.items())
