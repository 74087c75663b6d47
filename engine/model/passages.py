"""Passages: the parts in which a thing's text is shown. Each is a paragraph, a list, a table or a picture."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.links import plain_words
from engine.model.fields import Keyword, Text
from engine.model.kinds import Value

# Lines up to the next blank one. A block of code is one passage, even if it has blank lines.
_PASSAGE = re.compile(r"(?:^```.*\n(?:.*\n)*?```.*$\n?|^.*\S.*$\n?)+", re.MULTILINE)


class Passage(Value):
    """Some text, or the file name of one picture."""

    text: Text = ""
    picture: Keyword = ""

    @property
    def digest(self) -> int:
        """A checksum, never 0, that identifies the passage in a control."""
        return zlib.crc32((self.text or self.picture).encode()) + 1

    @property
    def plain(self) -> "Passage":
        """The passage as players see it, without the targets of its links."""
        return self.replace(text=plain_words(self.text))


class Prepared(NamedTuple):
    """A passage in a thing as it was prepared. One that is not `quoted` is in the secret half."""

    passage: Passage
    quoted: bool


def split_text(text: str) -> list[str]:
    return [match[0].strip() for match in _PASSAGE.finditer(text)]


@lru_cache(maxsize=256)
def _text_passages(text: str) -> tuple[Passage, ...]:
    """Cached, because drawing a card checks every related thing for passages that have not been shown."""
    return tuple(Passage(text=part) for part in split_text(text))


def passages_of(text: str, pictures: Iterable[str] = ()) -> list[Passage]:
    return [*_text_passages(text), *(Passage(picture=name) for name in pictures)]


def text_of(passages: Iterable[Passage]) -> str:
    return "\n\n".join(passage.text for passage in passages if passage.text)


def pictures_of(passages: Iterable[Passage]) -> tuple[str, ...]:
    return tuple(passage.picture for passage in passages if passage.picture)
