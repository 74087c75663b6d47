"""Finds a file's comments, spoilers and HTML tags. Each pair of them is a box, which says who its words are for.

A box can cross lines, quotes and headings, so its marks are found before any other markup, and outrank it.
"""

import re
from dataclasses import dataclass

from engine.parsing.cases.blocks import Line, Role, Use
from engine.parsing.cases.budget import MAX_NESTING, Budget
from engine.parsing.cases.inline import CELL, GAP, NEW_LINE, NEW_PASSAGE, TITLE
from engine.parsing.cases.links import linkable
from engine.parsing.cases.outline import Fault
from engine.parsing.cases.vocabulary import READ_ALOUD, SECRET, has_secret_label

_ATTRIBUTE = re.compile(r"""\s++([\w:.-]++)(?:\s*+=\s*+("[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))?""")
_MARK = re.compile(
    r"\\.|(?P<opener><![-–—]{1,2}|>!(?!\[))|(?P<closer>(?:-{2,3}|-?[–—]-?)>|!<(?![/!a-z]))|(?P<toggle>%%|\|\|)"
    rf"|<(?P<closes>/?)(?P<tag>[a-z][a-z\d-]*+)(?P<attributes>(?:{_ATTRIBUTE.pattern})*+)\s*+/?>",
    re.IGNORECASE,
)
_COMMENTS, _SPOILERS = ("<!--", "%%"), ("||", ">!")
_BOXES = ("div", "aside", "section", "details")
_SECRET_TAGS = ("gm", "dm", "secret", "spoiler", "style", "script")
_LAYOUT = re.compile(r"\b(?:wide|center(?:ed)?|columns?|page|container|row|toc)\b|cover", re.IGNORECASE)
# What takes the place of each tag that is no box, and of its closing tag.
_FORMATTING = {
    **dict.fromkeys(("b", "strong"), ("**", "**")),
    **dict.fromkeys(("i", "em", "cite"), ("*", "*")),
    **dict.fromkeys(("s", "del", "strike"), ("~~", "~~")),
    **dict.fromkeys(("p", "blockquote", "table", "hr", "figure"), (NEW_PASSAGE, NEW_PASSAGE)),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "summary", "dt"), (NEW_LINE + TITLE, NEW_LINE)),
    **dict.fromkeys(("br", "tr", "ul", "ol", "dl", "dd", "caption", "figcaption", "pre"), (NEW_LINE, NEW_LINE)),
    **dict.fromkeys(("td", "th"), (CELL, "")),
    **dict.fromkeys(("thead", "tbody", "center", "img", "sup"), (GAP, GAP)),
    **dict.fromkeys(("span", "font", "a", "mark", "small", "big", "sub", "ins", "abbr", "code", "kbd"), ("", "")),
    "u": ("__", "__"),
    "li": (f"{NEW_LINE}- ", NEW_LINE),
}


@dataclass(eq=False)
class _Box:
    """`name` is its tag or its opening mark. `section` counts the headings above it."""

    name: str
    use: Use
    line: Line
    section: int
    is_closed: bool = False

    def use_in(self, section: int) -> Use:
        """A box that is never closed is secret, and ends at the next heading. A comment never ends."""
        if self.is_closed or self.use in (Use.OPEN, Use.COMMENT):
            return self.use
        return Use.HIDDEN if section == self.section else Use.OPEN


def _use_of(tag: str, attributes: dict[str, str]) -> Use:
    """Who a tag's content is for. A box is secret unless it is named as read-aloud text or is only for layout."""
    classes, style = attributes.get("class", "").replace(",", " "), attributes.get("style", "").replace(" ", "")
    names = f"{tag} {classes}".replace("_", " ")
    if tag in ("style", "script"):
        return Use.STYLE
    if SECRET.search(names) or "hidden" in attributes or "display:none" in style or "hidden" in style:
        return Use.HIDDEN
    if tag not in _FORMATTING and READ_ALOUD.search(names):
        return Use.READ_ALOUD
    is_layout = (tag == "section" or (tag == "div" and attributes)) and all(map(_LAYOUT.search, classes.split()))
    return Use.OPEN if tag in _FORMATTING or is_layout else Use.HIDDEN


class _Scan:
    """Divides each line at its marks, and notes which boxes are open around each piece."""

    def __init__(self, lines: list[Line]) -> None:
        self.boxes: list[_Box] = []
        self.open: tuple[_Box, ...] = ()
        self.section = 0
        self._paired = {tag.lower() for line in lines for tag in re.findall(r"</([\w-]++)", line.text)}

    def pieces(self, line: Line) -> list[tuple[tuple[_Box, ...], str]]:
        """The line's pieces. The first, which may be empty, has the boxes in which the line begins."""
        if line.level and not self._in_comment():
            self.section += 1
            self.open = tuple(box for box in self.open if box.name not in _SPOILERS)
        text = line.text.lstrip() if line.text.lstrip().startswith("<") else line.text
        pieces, at = [], 0
        for mark in [] if line.role is Role.CODE else _MARK.finditer(text):
            pieces.append((before := self.open, text[at : mark.start()]))
            replacement = self._tag(mark, line) if mark["tag"] else self._mark(mark, line)
            pieces.append((max(before, self.open, key=len), replacement))
            at = mark.end()
        return [*pieces, (self.open, text[at:].removesuffix("\\"))]

    def _in_comment(self) -> bool:
        return bool(self.open) and self.open[-1].name in _COMMENTS

    def _begin(self, name: str, use: Use, line: Line) -> None:
        if not self._in_comment() and len(self.open) <= MAX_NESTING:
            self.boxes.append(_Box(name, use, line, self.section))
            self.open += (self.boxes[-1],)

    def _end(self, name: str) -> bool:
        """Closes the latest box of this name, and returns whether there was one. In a comment, only that closes."""
        for box in self.open[-1:] if self._in_comment() else reversed(self.open):
            if box.name == name:
                box.is_closed, self.open = True, tuple(each for each in self.open if each is not box)
                return True
        return False

    def _mark(self, mark: re.Match[str], line: Line) -> str:
        name = mark["toggle"] or (">!" if mark[0] in (">!", "!<") else "<!--")
        if not mark["opener"] and mark.lastgroup and self._end(name):
            return GAP
        if not (mark["opener"] or mark["toggle"]):
            return mark[0]
        if mark[0] != name and not self._in_comment():
            line.warn("This looks like a comment, so it stays secret, even where it is quoted.", Fault.BOX)
        self._begin(name, Use.COMMENT if name in _COMMENTS else Use.HIDDEN, line)
        return GAP

    def _tag(self, mark: re.Match[str], line: Line) -> str:
        """Opens or closes a tag's box, and returns the Markdown that takes the tag's place."""
        tag = mark["tag"].lower()
        attributes = {key.lower(): value.strip("\"'") for key, value in _ATTRIBUTE.findall(mark["attributes"])}
        is_known = tag in _FORMATTING or tag in _BOXES or tag in _SECRET_TAGS
        if not (tag in self._paired or "=" in mark[0] or (is_known and not attributes)):
            return mark[0]  # words in angle brackets, such as <illegible>
        if tag == "img":
            return f"![{linkable(attributes.get('alt', ''))}](<{attributes.get('src', '')}>)"
        use, has_content = _use_of(tag, attributes), (is_known or tag in self._paired) and mark[0][-2] != "/"
        if mark["closes"]:
            self._end(tag)
        elif has_content and (use is not Use.OPEN or any(box.name == tag for box in self.open)):
            self._begin(tag, use, line)
        otherwise = NEW_PASSAGE if tag in _BOXES else GAP
        return _FORMATTING[tag][bool(mark["closes"])] if tag in _FORMATTING else otherwise


def _assign_uses(line: Line, pieces: list[tuple[tuple[_Box, ...], str]], section: int) -> None:
    """Gives each piece of a line its use. A line with words to read aloud becomes a quoted one."""
    uses = [max((box.use_in(section) for box in boxes), default=Use.OPEN) for boxes, _ in pieces]
    if uses[0] > Use.READ_ALOUD:
        line.problems = []
        if line.shown and uses[0] is Use.HIDDEN and not any(box.name in _SPOILERS for box in pieces[0][0]):
            line.withhold("it is inside a box. If it is for players, move it out")
    line.level = line.level if uses[0] is Use.OPEN else 0
    changed = {Use.READ_ALOUD: Use.OPEN}
    if Use.READ_ALOUD in uses and not (line.in_quote or line.level or line.role is Role.CODE):
        line.in_quote = line.shown = True
        changed[Use.OPEN] = Use.HIDDEN
        if has_secret_label(line.text):
            line.withhold("a note for the Overseer begins inside a box to read aloud. Move the note out")
            for box in {box for boxes, _ in pieces for box in boxes if box.use is Use.READ_ALOUD}:
                box.use = Use.HIDDEN
    line.pieces = [(changed.get(use, use), text) for use, (_, text) in zip(uses, pieces, strict=True) if text]


def read_boxes(lines: list[Line], budget: Budget) -> None:
    """Sets each line's `pieces`, and warns of boxes that are never closed."""
    scan, scanned = _Scan(lines), []
    for line in lines:
        scanned.append((line, scan.pieces(line), scan.section))
        budget.add_marks(line.text.count(CELL) + line.text.count("||") + line.text.count("%%"))
        if len(scan.open) > MAX_NESTING:
            raise budget.too_deep(line.number)
    for each in scanned:
        _assign_uses(*each)
    for box in scan.boxes:
        if not (box.is_closed or box.use is Use.OPEN):
            what = box.name if box.name in (*_COMMENTS, *_SPOILERS) else "This box"
            reach = "all that follows" if box.use is Use.COMMENT else "the rest of that section"
            advice = "Put --> where it should end." if box.name == "<!--" else "Close it."
            box.line.warn(f"{what} is never closed, so {reach} is secret text. {advice}", Fault.UNCLOSED)
