"""Joins lines that an editor wrapped at its margin. Discord keeps every break, and a phone wraps each line again."""

import re
from itertools import pairwise

# A wrapped line is about as long as a margin, and stops mid-sentence. The next must not be a list item, label or beat.
_WRAPPED = re.compile(r"""^(?=.{60,130}$).*[\w,;'’"”)*_\]–—-](?<![.!?:…].)(?<![.!?:…]..)(?<!\*\*)$""")
_OWN_LINE = re.compile(r"\s*+(?:[-*+•] |\d++[.)] |[*_]*+[Aa]t \d|\*\*[A-Z]|[A-Z][\w ]{0,24}:)")
_BREAK = re.compile(r"(?<![.!?:])(?<![.!?:] )(?:\\$|<br)")


def asks_for_a_break(line: str) -> bool:
    """Whether it has a hard break in mid-sentence, which shows that its passage's breaks are meant."""
    return bool(_BREAK.search(line))


def unwrapped(passage: str) -> str:
    if "```" in passage:
        return passage
    lines = passage.split("\n")
    rest = (
        f" {line.lstrip()}" if _WRAPPED.match(above) and not _OWN_LINE.match(line) else f"\n{line}"
        for above, line in pairwise(lines)
    )
    return lines[0] + "".join(rest)
