"""Links in a thing's text: `[[Title]]`, `[[Title|words]]`, or another thing's title in bold."""

import re
from typing import NamedTuple

# Either part may hold something in single brackets.
_MARKED = re.compile(r"\[\[(?P<title>(?:[^][|]|\[[^][|]*\])+?)(?:\\?\|(?P<words>(?:[^][]|\[[^][]*\])*))?\]\]")
_ANY = re.compile(rf"{_MARKED.pattern}|(?P<bold>\*\*|__)(?P<bold_title>[^*_\s][^*]{{0,200}}?)(?P=bold)")


class Link(NamedTuple):
    """A link to the thing with this `title`. One that is only `bold` text counts only if such a thing exists."""

    title: str
    words: str
    bold: bool = False


def links_in(text: str) -> list[Link]:
    """The links in a text, in the order written."""
    links = []
    for match in _ANY.finditer(text):
        if not match["bold"]:
            links.append(Link(match["title"].strip(), _words(match)))
        elif "[[" in match["bold_title"]:
            links += links_in(match["bold_title"])
        else:
            links.append(Link(match["bold_title"], match["bold_title"], bold=True))
    return links


def plain_words(text: str) -> str:
    """The text with each link replaced by its visible words, so that its target is not revealed."""
    return _MARKED.sub(_words, text) if "[[" in text else text


def bold_words(text: str) -> str:
    """The text with each link replaced by its visible words in bold, for an Overseer's card."""
    if "[[" not in text:
        return text
    return _ANY.sub(lambda match: plain_words(match[0]) if match["bold"] else f"**{_words(match)}**", text)


def _words(match: re.Match[str]) -> str:
    return (match["title"] if match["words"] is None else match["words"]).strip()
