"""Plants an author's slips in a clean case, one at a time, and says whether the proofread handles each.

A slip is handled if the case loads as before, or if a finding is on its line or names its thing.
"""

import re
from pathlib import Path
from typing import NamedTuple

from engine.errors import Refusal
from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.reading import read_outline
from engine.parsing.cues import cues_in
from engine.parsing.proofreading.findings import proofread

CLEAN_CASES = sorted(Path(__file__).with_name("clean_cases").glob("*.md"))

_KIND = "Place|Person|Clue|Evidence|Handout|Ending|Entity|Monster|Counter|Clock|Table|Investigator"
_GROUP = "Places|Locations|People|NPCs|Endings|Investigators|Pregens"
_KEYS = "Check|Stakes|Dice|Ranks|Weapons|Armour|Vitality|Power|Size|Count|Every|For|Favoured|Belief|Occupation|Gear"
_KEY = rf"^((?:- \*\*)?)({_KEYS})(:(?:\*\*)?) "
_SKILL = "Athletic|Will Power|Inspiring|Diplomatic|Intimidating|Equipment Use|Parkour|Accuracy"
_PROSE = rf"^(?![>#|]|(?:- \*\*)?(?:{_KEYS}):)(.*?)"
_CHECK, _COST = rf"{_PROSE}({_SKILL}) (\d+)", rf"{_PROSE}\b(\d*d\d+|[1-9]\d*) (Fear|damage)"
_SPAN = rf"{_PROSE}([A-Z]\w+(?:ed|ing)) (\d) (rounds?|turns?)"
_BEAT, _LINK = r"^((?:- )?)At (\d+):", r"\[\[([^]|\n]+)\]\]"


def _value(key):
    return rf"^((?:- \*\*)?(?:{key}):(?:\*\*)? )"


def _typos(name, before, word):
    """Slips of the fingers in `word`, which follows `before`."""
    edits = {
        "dropped": lambda w: w[:2] + w[3:],
        "swapped": lambda w: w[:-2] + w[-1] + w[-2],
        "doubled": lambda w: w[:2] + w[1:],
        "first lost": lambda w: w[1:],
    }
    pattern = rf"(?P<before>{before})(?P<word>{word})"
    return [(f"{name} letter {how}", pattern, lambda m, e=e: m["before"] + e(m["word"])) for how, e in edits.items()]


def _each(name, pattern, *slips):
    return [(f"{name} {slip!r}", pattern, slip) for slip in slips]


# Each has a name, a pattern, and what the author wrote in its place.
SLIPS = [
    *_each("title", r"^# (.*)", r"\1", r"#\1", r"## \1", r"**\1**", r"# \1 (draft)", r"# Untitled"),
    *_each("heading", r"^(##+) (.*)", r"\2", r"**\2**", r"\1\2", r"> \1 \2", r"\1 \2\n\1 \2", r"- \2", r"\2:", ""),
    *_each("level", r"^(#+)## (.*)", r"\1# \2", r"\1### \2", r"\1#### \2", r"# \2"),
    *_each("level", r"^## (.*)", r"### \1", r"# \1"),
    *_each("aside", rf"^(##+ (?:{_KIND}): .*)", r"\1 (a fake)", r"\1 - the real killer", r"\1 TODO", r"\1 copy"),
    *_each("kind", rf"^(#+ )({_KIND}): (.*)", r"\1\3", r"\1\2 \3", r"\1\2s: \3", r"\1\2; \3", r"\1\2:", r"\1\2:: \3"),
    *_each("kind", rf"^(#+ )({_KIND}): (.*)", r"\1\2: \2: \3", r"\1Thing: \3", r"\1\3: \2"),
    *_each("other kind", r"^(#+ )(?:Entity|Monster|Counter|Clock|Table|Investigator):", r"\1Person:", r"\1Clue:"),
    *_each("other kind", r"^(#+ )(?:Clue|Evidence|Place):", r"\1Entity:", r"\1Table:", r"\1Counter:"),
    *_typos("kind", "^#+ ", rf"(?:{_KIND})(?=:)"),
    *_typos("group", "^#+ ", rf"(?:{_GROUP})$"),
    *_each("group", rf"^(#+ )({_GROUP})$", r"\1The main \2", r"\1Others"),
    *_typos("key", r"^(?:- \*\*)?", rf"(?:{_KEYS})(?=:)"),
    *_each("key", _KEY, r"\1\2 ", r"\1\2; ", r"\1\2 = ", r"> \1\2\3 ", r"#### \2: ", r"\1Level\3 ", "", r"\1\2\3\n"),
    *_each("key", rf"{_KEY}(.*)", r"\1\2\3", r"\1\2\3 ?", r"\1\2\3 TBD", r"\1\2\3 \4\n\1\2\3 \4", r"(\2: \4)"),
    *_each("key joined", rf"{_KEY}(.*)\n(?=[-A-Z])", r"\1\2\3 \4 ", r"\1\2\3 \4, "),
    *_each("key lost", _value("Dice|Size|Favoured|Belief") + r".*\n", ""),
    *_each("Check lost", _value("Check") + r".*\n(?=.*Stakes)", ""),
    *_each(
        "check", _value("Check") + r"(.*) (\d+)", r"\1\2", r"\1\3", r"\1\2 \g<3>00", r"\1\2 1", r"\1\2 1O", r"\1\2 d\3"
    ),
    *_each(
        "check", _value("Check") + r"(.*) (\d+)", r"\1Spot Hidden \3", r"\1\2 or Smell \3", r"\1\2 60%", r"\1\2 +\3"
    ),
    *_each("stakes", _value("Stakes") + r"(\S+) (.*)", r"\1\2", r"\1\3", r"\1\2 SAN", r"\1 2d7 \3", r"\1 20d10 \3"),
    *_each("stakes", _value("Stakes") + r"(\S+) (.*)", r"\1 210 \3", r"\1 2d100 \3", r"\1\2 \3, Stunned 1 round"),
    *_each("dice", _value("Dice") + r"(.*)d\d+", r"\1\2d7", r"\1\2d100", r"\1\g<2>2d6", r"\1\2d"),
    *_each("rank", _value("Ranks") + r"(\w+) (\d+)", r"\1\2", r"\1\2 \g<3>5", r"\1Stealth \3", r"\1\2 d8", r"\1\2 -\3"),
    *_each("weapon", _value("Weapons") + r"(.*): (.*)", r"\1\2", r"\1\2: heavy melee", r"\1\2: 1d6", r"\1\2: melee"),
    *_each(
        "power", _value("Power") + r"(.*): (.*); (.*)", r"\1\3; \4", r"\1\2: \3", r"\1\2: \4", r"\1\2", r"\1\2 \3; \4"
    ),
    *_each("number", _value("Armour|Vitality|Size|Count|Belief") + r"(\d+)", r"\1-\2", r"\g<1>\g<2>00", r"\1six"),
    *_each("number", _value("Armour|Size|Belief") + r"(\d+)", r"\g<1>\g<2>0", r"\1d6"),
    *_each("word", _value("Every|Favoured|For") + ".*", r"\1day", r"\1Vision"),
    *_each(
        "quote", r"^> (?!!)(.*)", r"\1", r'"\1"', r"< \1", r"\\> \1", r">> \1", r"> \1 Threat 4.", r"> \1 [fix this]"
    ),
    *_each("quote", r"^> (?!!)(.*)", r"> \1 Don't tell them yet.", r"> \1 (She is lying.)", r"> *\1", r"> \1\n> \1"),
    *_each("quote lost", r"^> (?!!)(.*)\n>\n", r"\1\n\n"),
    *_each("quote lost", r"^>\n> (?!!)(.*)", r"\n\1"),
    *_each("secret quoted", r"(?<=\n\n)([A-Z\[*][^:\n]*)(?=\n\n)", r"> \1"),
    *_each("secret run on", r"^(> .*)\n\n([A-Z\[*].*)", r"\1\n\2", r"\1 \2"),
    *_each("link", _LINK, r"[[\1]", r"[\1]]", r"\1]]", r"[[\1", r"[\1]", r"((\1))", r"{{\1}}", r"[[\1s]]", "[[]]"),
    *_each("link", _LINK, r"[[[\1]]]", r"[[\1]]]", r"[[here|\1]]", r"[ [\1] ]", r"[\1]()", r"![[\1]]"),
    *_typos("link", r"\[\[", r"[^]|]{5,}(?=\]\])"),
    *_each("bold", r"\*\*(The \w+|\w+ Crane)\*\*", r"**\1*", r"*\1**", r"**\1", r"** \1**", r"**\1s**"),
    *_typos("bold", r"\*\*", r"(?:The \w+|\w+ Crane)(?=\*\*)"),
    *_each("renamed", r"(?:\[\[|\*\*)(The [\w ]+)(?:\]\]|\*\*)(?s:.*?)^#+ (?:\w+: )?\1$", r"\g<0> upstairs"),
    *_each("picture", r"^> !\[\]\((.*)\)", r"> [](\1)", r"> ![](\1", r"> ![\1]", r"> !(\1)", r"> ![]\1", r"> ![]()"),
    *_each("Threat", r"Threat (\d+)", "Threat", r"Threat \g<1>5", r"Threat\1", "Threat 0", "Threat X"),
    *_typos("Threat", "", r"Threat(?= \d)"),
    *_each(
        "cue", _CHECK, r"\1Persuade \3", r"\1\2 3", r"\1\2 \g<3>0", r"\1\2\3", r"\1\2: \3", r"\1a \2 check", r"\1\3 \2"
    ),
    *_each(
        "cue",
        _CHECK,
        r"\1a DC \3 Wisdom save",
        r"\1a Sanity roll",
        r"\1\2 twelve",
        lambda m: m[1] + f"{m[2]} {m[3]}".lower(),
    ),
    *_typos("cue", _PROSE, rf"(?:{_SKILL})(?= \d)"),
    *_each("cost", _COST, r"\1\2", r"\1\2\3", r"\1\3 \2", r"\1\2 Sanity", r"\1\2 HP", r"\g<1>2d \3", r"\g<1>2d7 \3"),
    *_each("cost", _COST, r"\1ten \3", r"\g<1>5-10 \3", r"\g<1>2 d6 \3", r"\g<1>2d1O \3"),
    *_typos("cost", rf"{_PROSE}\d ", "Fear|damage"),
    *_each("span", _SPAN, r"\1\2 \3", r"\1Stunned \3 \4", r"\1\2 one \4", r"\1\2 \3 rnd"),
    *_typos("span", _PROSE, r"[A-Z]\w+(?:ed|ing)(?= \d (?:round|turn))"),
    *_each("Fear Check", "Fear Check", "Fear Chek", "fear check", "Sanity Check", "Fear roll", "Feer Check"),
    *_each(
        "beat",
        _BEAT,
        r"\1At \2",
        r"\1At \2;",
        r"\1At\2:",
        r"\1\2:",
        r"\1Ar \2:",
        r"\1At \g<2>00:",
        r"\1At 0:",
        r"\1At :",
    ),
    *_each(
        "beat", _BEAT, r"> At \2:", r"\1Beat \2:", r"### At \2:", r"\1When it reaches \2:", r"\1At \2.5:", r"\1At -\2:"
    ),
    *_each("beat", rf"{_BEAT}(.*)", r"\1At \2:", r"\1At \2:\3\n\n\1At \2: Again."),
    *_each("beat joined", r"^((?:- )?At \d+:.*)\n+(?:- )?(?=At)", r"\1 "),
    *_each(
        "row", r"^([2-9])\. (.*)", r"\2", r"1. \2", r"\1.", r"\g<1>0. \2", r"> \1. \2", r"- \2", r"\1. ...", r"\1. TBD"
    ),
    *_each("row lost", r"^\d\. .*\n(?=\d)", ""),
    *_each("row copied", r"^(\d\. )(.*)\n(\d\. ).*", r"\1\2\n\3\2"),
    *_each("row joined", r"^(\d\. .*)\n(?=\d)", r"\1 "),
    *_each("range", r"^\| (\d)-(\d) ", r"| \1 ", r"| \1-9 ", r"| \2-\1 "),
    *_each("die", r"^\| d6 ", "| d8 ", "| d4 "),
    *_each("left over", r"(?<=\n\n)([A-Z][^:\n]*)(?=\n\n)", r"\1 TODO", r"\1 (todo: more)", r"\1\n\n\1", r"\1 [NAME]"),
    *_each(
        "left over", r"(?<=\n\n)([A-Z][^:\n]*)(?=\n\n)", r"<!-- \1", r"\1 -->", r"```\n\1", r"%% \1", r"=======\n\1"
    ),
]


class Slip(NamedTuple):
    """A case's text with one slip, which covers these lines."""

    name: str
    text: str
    lines: range


def slips_in(text):
    for name, pattern, written in SLIPS:
        for match in re.finditer(pattern, text, re.MULTILINE):
            new = written(match) if callable(written) else match.expand(written)
            first = text.count("\n", 0, match.start()) + 1
            if new != match[0]:
                changed = text[: match.start()] + new + text[match.end() :]
                yield Slip(name, changed, range(first, first + new.count("\n") + 1))


def read(text):
    """A case, with its findings."""
    outline = read_outline(text, "case.md")
    case, problems = read_case(outline, {part.picture: f"{'0' * 32}.webp" for part in outline.pictures()})
    return case, proofread(outline, case, problems)


def _words(text):
    return " ".join(re.findall(r"\[\[|\*\*|[a-z]+|\d+", text.lower()))


def _as_played(case):
    """All that a case does. Secret text counts only for its words, its links and its cues."""
    return [
        (item.thing.replace(secret=_words(secret)), item.within, item.holder, [cue.effect for cue in cues_in(secret)])
        for item in (case.opening, *case.items)
        for secret in [item.thing.secret]
    ]


def is_handled(slip, clean):
    try:
        case, found = read(slip.text)
    except Refusal as refusal:
        return f"line {slip.lines[0]} " in str(refusal)
    own = [item for item in (clean.opening, *clean.items) if item.line <= slip.lines[0]][-1:]
    near = {0, *range(slip.lines[0] - 2, slip.lines[-1] + 3), *(item.line for item in own)}
    is_found = any(each.line in near or any(item.title in each.message for item in own) for each in found)
    return is_found or _as_played(case) == _as_played(clean)
