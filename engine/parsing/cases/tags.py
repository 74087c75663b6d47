"""HTML tags: which ones are boxes, and the Markdown that replaces each."""

import re
from collections.abc import Collection
from typing import NamedTuple

# Markers that `tidy` replaces: removed markup, the start of a table cell, and a new line.
GAP, CELL, _NEW_LINE = "\x04", "\x05", "\x06"
SEPARATOR = " · "
_MARKDOWN = {
    **dict.fromkeys(("b", "strong"), ("**", "**")),
    **dict.fromkeys(("i", "em", "cite"), ("*", "*")),
    **dict.fromkeys(("s", "del", "strike"), ("~~", "~~")),
    **dict.fromkeys(
        ("p", "div", "aside", "section", "details", "blockquote", "table", "hr", "figure"), ("\n\n", "\n\n")
    ),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "summary", "dt"), (f"{_NEW_LINE}**", f"**{_NEW_LINE}")),
    **dict.fromkeys(("br", "tr", "ul", "ol", "dl", "dd", "caption", "figcaption", "pre"), (_NEW_LINE, _NEW_LINE)),
    **dict.fromkeys(("td", "th"), (CELL, "")),
    **dict.fromkeys(("thead", "tbody", "center", "img", "style", "script"), (GAP, GAP)),
    **dict.fromkeys(("span", "font", "a", "mark", "small", "big", "sub", "ins", "abbr", "code", "kbd"), ("", "")),
    "u": ("__", "__"),
    "li": (f"{_NEW_LINE}- ", _NEW_LINE),
    "sup": (GAP, ""),
}
_BOXES = ("div", "aside", "section", "details")
_SECRET_TAGS = ("gm", "dm", "secret", "spoiler", "style", "script")
_LAYOUT = re.compile(r"\b(?:wide|center(?:ed)?|columns?|page|container|row|toc)\b|cover", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([a-z][a-z\d-]*+)(.*)>", re.IGNORECASE | re.DOTALL)
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++)))?""")
CLOSING_TAG = re.compile(r"</([a-z][a-z\d-]*+)", re.IGNORECASE)
_BETWEEN_WORDS = re.compile(f"[ \n{GAP}{CELL}{_NEW_LINE}]++")


class Tag(NamedTuple):
    name: str
    attributes: dict[str, str]
    closes: bool
    has_content: bool

    @property
    def markdown(self) -> str:
        return _MARKDOWN.get(self.name, (GAP, GAP))[self.closes]

    @property
    def is_box(self) -> bool:
        return self.name in _BOXES or self.name not in _MARKDOWN

    @property
    def is_layout(self) -> bool:
        """Whether the tag only positions or colours its content."""
        names = self.attributes.get("class", "").replace(",", " ").split()
        is_plain = self.name == "section" or (self.name == "div" and bool(self.attributes))
        return is_plain and all(map(_LAYOUT.search, names))

    @property
    def is_hidden(self) -> bool:
        style = self.attributes.get("style", "").replace(" ", "")
        return self.name in _SECRET_TAGS or "hidden" in self.attributes or "display:none" in style or "hidden" in style


def read_tag(text: str, paired: Collection[str]) -> Tag | None:
    """Parses an HTML tag.

    None for words in angle brackets, such as <illegible>. `paired` has the tags that are closed.
    """
    match = _TAG.fullmatch(text)
    if not match:
        return None
    name, rest = match[2].lower(), match[3]
    is_known = name in _MARKDOWN or name in _SECRET_TAGS
    if not (name in paired or "=" in rest or (is_known and not rest.strip(" /"))):
        return None
    attributes = {key.lower(): "".join(values) for key, *values in _ATTRIBUTE.findall(rest)}
    has_content = name not in ("img", "br", "hr") and (is_known or name in paired) and not rest.endswith("/")
    return Tag(name, attributes, bool(match[1]), has_content)


def _between(run: re.Match[str]) -> str:
    text, before, after = run[0], run.string[run.start() - 1 : run.start()], run.string[run.end() : run.end() + 1]
    if not text.strip(" \n"):
        return text
    if "\n\n" in text:
        return "\n\n"
    if _NEW_LINE in text or ("\n" in text and CELL not in text):
        return "\n"
    if not before or not after or (after in ".,;:!?)" and CELL not in text):
        return ""
    return SEPARATOR if CELL in text else " "


def tidy(text: str) -> str:
    """The text with each run of markers and spaces replaced by one space, separator or line break."""
    return _BETWEEN_WORDS.sub(_between, text)


def is_blank(text: str) -> bool:
    return not text.strip(f" \n{GAP}{CELL}{_NEW_LINE}")
