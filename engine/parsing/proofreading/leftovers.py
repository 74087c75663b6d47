"""Finds what writing and editing leave behind: placeholders, stray marks, and copies that were never changed."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from engine.constants import TRAIT_NAMES
from engine.errors import quoted
from engine.parsing.cases.outline import Fault, Files, Key, Problem, ThingKind
from engine.parsing.proofreading.things import Written, unless_frequent

_UNFINISHED = re.compile(
    r"\b(?:TODO|TO DO|TBD|TBC|TBA|TK|FIXME|WIP|XXX+|PLACEHOLDER|tb[dc]|Xd[XY\d]++|\d*d[XN]++)\b|^(?:<{7}|>{7}) \w"
    r"|(?<!Chapter )(?<!Psalm )(?<!Part )\bXX\b|(?<!\S)\?{2,}|\[\?++\]|\b(?:[XN]|xx|NN) (?:Fear|damage|rounds?)\b"
    rf"|\b(?:{'|'.join(TRAIT_NAMES.things)}|Threat) (?:[?#]++|__++|NN?|xx++|[\[<]\w++[]>])(?![\w(])"
    r"|(?i:\blorem ipsum\b|\btodo:|\b(?:text|description|name) goes here\b"
    r"|^#++ (?:\w++: )?(?:untitled|new (?:clue|note|place)|.* copy)$"
    r"|\b(?:write|finish|fix|expand|fill) this (?:in |bit |up )?later\b"
    r"|(?<!\[)[\[<(](?:insert|todo|tbd|fix|describe|rewrite|expand|placeholder|fill in)\b[^][<>()]*+[]>)](?![](\[])"
    r"|(?<!\[)[\[<](?:\w++ )?(?:name|description)(?: here)?[]>](?![](\[]))"
)
_STRAY = [
    (re.compile(pattern), advice, fault)
    for pattern, advice, fault in [
        (
            r"!\[[^\[\]]*+\](?:\(\)| ?(?![(\[])\S++| \(\S++|\([^()]*+$|$)|!\([^()]++\)|! \["
            r"|^[> ]*+[\w/.-]+\.(?:png|jpe?g|webp|gif)$",
            "will not show as a picture. Write it like ![](map.png).",
            Fault.PICTURE,
        ),
        (r"\[\[[ |]*+\]\]|\[[^\[\]]++\]\(\)", "is a link to nothing. Put a title in [[ and ]].", Fault.LINK),
        (r"(?:^|\]\])[^\[\]]*+\]\]", "has ]] with no [[ before it. Add that.", Fault.LINK),
        (r"^>[> ]*+##++ .*", "is quoted, so it is not a heading. Take away its >.", Fault.HEADING),
        (
            r"^(?!>).*?(?:[.:] > |(?i:read (?:this )?(?:aloud|out))\**:\** )[*\"“]?[A-Z].*",
            "stays secret. Put what players should read on a line of its own that begins with >.",
            Fault.WITHHELD,
        ),
        (rf"^#++ (?:{'|'.join(Key)}): .+", "is a heading, so it is not used. Take away its # marks.", Fault.HEADING),
        (r"^#++ \w++::.*", "has two colons. Take one away.", Fault.HEADING),
        (
            r"^(?:\d++\.|[-*>]|[\w* -]++:\**) *+(?:\.\.\.|…|\?++)$|^\d++\. *+$",
            "is empty. Finish it, or take it out.",
            Fault.OTHER,
        ),
        (r"\b(?i:(the|an?|of|to|and|in|is|with) \1)\b(?!-)", "has a word twice. Take one out.", Fault.OTHER),
    ]
]
_CUT_SHORT = re.compile(r"\w++ (?:the|an?|to|and|of|with|that|but|or)\Z")
_NO_PARTNER = re.compile(r"\*\*|(?<![\w*\\])\*(?=\w)|(?<=[^\s*\\\d])\*(?![\w*])")


def unfinished(typed: Sequence[str]) -> Iterator[Problem]:
    for number, line in enumerate(typed, 1):
        if mark := _UNFINISHED.search(line):
            yield Problem(number, f"{quoted(mark[0])} marks something unfinished. Finish it, or take it out.")


def stray_marks(things: Sequence[Written], files: Files) -> Iterator[Problem]:
    typed = files.lines
    for first, following in pairwise([*files.first_lines, len(typed) + 1]):
        note = [line.strip() for line in typed[first - 1 : following - 1]]
        if note[:1] == ["---"] and note.count("---") == 1 and re.match(r"\w+:", "".join(note[1:2])):
            yield Problem(first, "The front matter is never closed. Put --- under the last property.", Fault.UNCLOSED)
    # A line that finishes a link from the line above is left out.
    pairs = enumerate(pairwise(["", *typed]), 1)
    lines = [(at, line) for at, (above, line) in pairs if line and above.count("[[") <= above.count("]]")]
    for pattern, advice, fault in _STRAY:
        found = ((number, match[0]) for number, line in lines if (match := pattern.search(line)))
        yield from unless_frequent((Problem(at, f"{quoted(text[-60:])} {advice}", fault) for at, text in found), things)
    for part in (part for thing in things for part in thing.section.parts if not part.text.startswith("```")):
        marks = _NO_PARTNER.findall(part.text.replace("***", "**"))
        for mark in (mark for mark in ("**", "*") if marks.count(mark) % 2 and "***" not in part.text):
            message = f"A {mark} in this passage has no partner, so it shows as it is. Add the other, or take it out."
            yield Problem(part.line, message)
        if not part.rows and (last := _CUT_SHORT.search(part.text[-40:])):
            yield Problem(part.line + part.text.count("\n"), f"This stops at {quoted(last[0])}. Finish the sentence.")
        if "-->" in part.text:
            yield Problem(part.line, "This --> ends no comment. Put <!-- where the comment begins.", Fault.UNCLOSED)


def _unique_texts(thing: Written) -> Iterator[tuple[int, str, Hashable]]:
    """Each text that should occur only once, with its line, and a key that is equal for its copies."""
    for line in thing.lines:
        text = re.sub(r"^\W*+(?:\d++|At \d++)\W++", "", line.text)
        if len(text) > (8 if thing.kind is ThingKind.TABLE else 20):
            # Advice to the Overseer is often repeated under several things.
            yield line.number, text, (None if line.quoted and len(text) > 30 else thing, text)
    yield from ((part.line, part.picture, part.picture) for part in thing.section.parts if part.picture and part.quoted)
    for each in thing.section.settings:
        is_a_whole_list = thing.kind is ThingKind.INVESTIGATOR and each.key is Key.RANKS and "," in each.value
        yield each.line, each.value, each.value if is_a_whole_list else (thing, each.key, each.value)


def copies(things: Sequence[Written]) -> Iterator[Problem]:
    first: dict[Hashable, Written] = {}
    for thing in things:
        for line, text, key in _unique_texts(thing):
            if original := first.get(key):
                where = "is here twice" if original is thing else f"is the same under {quoted(original.title)}"
                yield Problem(line, f"{quoted(text)} {where}. If it is a copy, change it or take it out.")
                break
            first[key] = thing
