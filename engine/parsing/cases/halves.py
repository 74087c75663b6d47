"""The one rule for secrets: sorting a thing's lines into what is shown, what is set, and all the rest."""

import re
from collections.abc import Iterable

from engine import limits
from engine.names import fold
from engine.parsing.cases.blocks import DEFINITION, HASHES, MAX_TYPED, Document, too_long
from engine.parsing.cases.hiding import Line
from engine.parsing.cases.inline import Inline, decode_entities, unescape
from engine.parsing.cases.outline import Key, Kind, PictureReference, Problem, Section, Setting
from engine.parsing.cases.vocabulary import BULLET, KEYS_OF, split_key

_READ_ALOUD = {"quote", "cite", "readaloud", "read", "readout", "boxed", "boxedtext"}
_CALLOUT = re.compile(r"\[ ?!(?!\[)([^\[\]]*+)\]?[+-]?\s*+")
_NESTING = re.compile(r"[>\s*+\d.)-]*+")
_QUOTE_MARK = re.compile(r"\s*+>\s?")
_DEEP_HEADING = re.compile(r"^#{4,}+ (.+)", re.MULTILINE)
_BLANK_LINES = re.compile(r"\n{3,}")
_WHOLLY_MARKED = re.compile(r"([*_`]{1,3}+)([^*_`]++)\1|([^*]++)\*\*")


def _tidy(lines: Iterable[str]) -> str:
    text = "\n".join(line.rstrip() for part in lines for line in part.split("\n"))
    return decode_entities(_BLANK_LINES.sub("\n\n", text).strip("\n"))


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


class Halves:
    """One thing's text as it is sorted. A line is secret unless something here finds a reason for it not to be."""

    def __init__(self, kind: Kind, document: Document, problems: list[Problem], has_settings: bool = True) -> None:
        self._kind, self._document, self._problems = kind, document, problems
        self._keys = KEYS_OF[kind] if has_settings else set()
        self._shown: list[str] = []
        self._secret: list[tuple[int, str]] = []
        self._settings: list[Setting] = []
        self._shown_pictures: list[PictureReference] = []
        self._secret_pictures: list[PictureReference] = []
        self._quote: list[tuple[int, str]] = []
        self._callout_depth = 0
        self._in_definition = False
        self._list_key: tuple[Key, Line] | None = None

    def keep_secret(self, number: int, text: str) -> None:
        inline = Inline(unescape(text), number, self._document.definitions, secret=True)
        self._secret_pictures += inline.pictures
        kept = " ".join(filter(None, [inline.seen.strip(), *inline.behind])) if inline.pictures else inline.seen
        self._secret.append((number, kept))

    def keep_behind(self, number: int, inline: Inline) -> None:
        self._secret += [(number, text) for text in inline.behind]
        self._secret_pictures += inline.pictures

    def sort(self, lines: list[Line], held_back: str = "") -> None:
        """`held_back` gives a reason why even the quoted lines stay secret."""
        if sum(len(line.typed) + 1 for line in lines) > MAX_TYPED:
            raise too_long(lines[0].number)
        self._callout_depth, self._in_definition, self._list_key = 0, False, None
        last_doubt = -1
        for line in lines:
            is_quoted = line.number in self._document.quoted
            if is_quoted and not held_back:
                self._list_key = None
                self._sort_quoted(line)
                continue
            self._leave_quote(line)
            if line.open.lstrip().startswith((">", "\\>")):
                if last_doubt != line.number - 1:
                    reason = held_back if is_quoted else "it is indented, escaped, or inside a list or HTML"
                    self._problems.append(Problem(line.number, f"This quote stays secret, since {reason}."))
                last_doubt = line.number
            elif HASHES.match(line.open) and line.open.strip("# \t"):
                # The quotes below were meant for another thing, and must not be revealed with this one.
                held_back = f"the heading on line {line.number:,} could not be used"
                self._problems.append(Problem(line.number, "This heading is indented or inside HTML, so it is text."))
            if not self._take_setting(line) and not self._defines_picture(line):
                self.keep_secret(line.number, line.typed)
        self._end_quote()

    def _defines_picture(self, line: Line) -> bool:
        definition = DEFINITION.match(line.typed)
        return definition is not None and definition[1].casefold() in self._document.picture_labels

    def _leave_quote(self, line: Line) -> None:
        """Only a blank line ends a callout. Google Docs puts one after every line, so there it takes plain text."""
        ends = bool(line.open) if self._document.quotes_were_escaped else not line.typed
        if ends:
            self._callout_depth, self._in_definition = 0, False
        if not line.typed:
            self._end_quote()

    def _sort_quoted(self, line: Line) -> None:
        text = self._to_show(line)
        if text is None:
            self.keep_secret(line.number, line.typed)
            return
        if line.hidden:
            self.keep_secret(line.number, line.hidden)
        if text or not line.hidden:
            self._quote.append((line.number, text))

    def _to_show(self, line: Line) -> str | None:
        text = _QUOTE_MARK.sub("", unescape(line.open), count=1)
        nesting = _NESTING.match(text)
        body = text[nesting.end() :] if nesting else text
        depth = 1 + text.count(">", 0, len(text) - len(body))
        if not body and not line.hidden and depth < self._callout_depth and not text.strip("> "):
            self._callout_depth = 0
        if any(fold(callout[1]) not in _READ_ALOUD for callout in _CALLOUT.finditer(text)):
            self._callout_depth = min(depth, self._callout_depth or depth)
        follows_blank = bool(self._quote) and not self._quote[-1][1]
        if DEFINITION.match(body):
            self._in_definition = True
            self._quote.append((line.number, " "))
        elif text and follows_blank and not _indent(text):
            self._in_definition = False
        if self._callout_depth or (self._in_definition and text):
            return None
        text = _CALLOUT.sub("", text)
        if (setting := split_key(text.lstrip("> "))) and setting[0] in KEYS_OF[self._kind]:
            message = f"A quoted {setting[0]} line is neither used nor shown. Take away its > to use it."
            self._problems.append(Problem(line.number, message))
            # The bullets of its value follow it.
            self._in_definition = not setting[1]
            return None
        return text

    def _end_quote(self) -> None:
        if not self._quote:
            return
        first, last = self._quote[0][0], self._quote[-1][0]
        inline = Inline("\n".join(text for _, text in self._quote), first, self._document.definitions)
        self._shown += [_DEEP_HEADING.sub(r"**\1**", inline.seen), ""]
        self._shown_pictures += inline.pictures
        self._secret += [(last, text) for text in inline.behind]
        self._quote = []

    def _take_setting(self, line: Line) -> bool:
        if not line.typed:
            return False
        text = unescape(line.open)
        setting, bullet = split_key(text), BULLET.match(text)
        if setting and setting[0] not in self._keys:
            setting = None
        if self._list_key and bullet and self._is_beneath(self._list_key[1], line, bool(setting)):
            key, key_line = self._list_key
            if not self._settings or self._settings[-1].line < key_line.number:
                self._secret = [part for part in self._secret if part[0] != key_line.number or key_line.hidden]
            return self._set(key, text[bullet.end() :], line)
        self._list_key = (setting[0], line) if setting and not setting[1] else None
        return setting is not None and self._set(*setting, line)

    def _is_beneath(self, key_line: Line, bullet: Line, is_setting: bool) -> bool:
        if _indent(bullet.open) > _indent(key_line.open):
            return True
        return not is_setting and not BULLET.match(unescape(key_line.open))

    def _set(self, key: Key, typed: str, line: Line) -> bool:
        inline = Inline(typed, line.number, self._document.definitions)
        value = inline.seen.strip()
        if marked := _WHOLLY_MARKED.fullmatch(value):
            value = marked[2] or marked[3]
        value = value.replace("**", "").strip()
        if not value:
            return False
        self._settings.append(Setting(key, decode_entities(value), line.number))
        self.keep_behind(line.number, inline)
        if line.hidden:
            self.keep_secret(line.number, line.hidden)
        return True

    def section(self, title: str, parent: int | None, line: int) -> Section:
        shown = _tidy(self._shown)
        secret = _tidy(text for _, text in sorted(self._secret, key=lambda part: part[0]))
        if len(shown) + len(secret) + sum(len(setting.value) for setting in self._settings) > limits.THING_TEXT:
            raise too_long(line)
        pictures = tuple(self._shown_pictures), tuple(self._secret_pictures)
        secret_line = min((number for number, text in self._secret if text), default=line)
        return Section(self._kind, title, parent, shown, secret, tuple(self._settings), *pictures, line, secret_line)
