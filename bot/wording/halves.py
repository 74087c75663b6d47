"""A prepared thing's text on its private card: its passages in order, each marked with who has been shown it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.messages.command_links import as_typed
from bot.wording.text import bold, escape, some
from engine.action.visibility import Sight
from engine.links import bold_words, plain_words
from engine.model.kinds import Record
from engine.model.passages import Passage, text_of
from engine.model.showings import Showable
from engine.model.things import Thing
from engine.names import DETAIL
from engine.rules.jots import jots_on

NEW = "new, not yet shown"
DROPPED = "no longer in the text, but players keep it"
SEEN_BY = {"table": "for the table", "overseer": "for Overseers", "private": "private"}
_EVERYONE = frozenset([0])


class Block(NamedTuple):
    """A passage on a card. `mark` says who has been shown it, if that is not obvious from its half."""

    passage: Passage
    secret: bool
    mark: str = ""
    jot: bool = False

    @property
    def kind(self) -> tuple[bool, str]:
        return self.secret, self.mark


def shown_to(beings: Sequence[int], sight: Sight) -> str:
    names = [escape(sight.name(being)) for being in beings if sight.player(being) is not None]
    return f"shown to {some(names, 3) or 'someone who has left'}"


def secrecy(thing: Showable) -> str:
    """ "hidden" or "shown to some", for an Entity's or a counter's line. Empty if the table knows of it."""
    return "" if thing.known_to_all else "shown to some" if thing.shown_to else "hidden"


def known_as(thing: Showable) -> list[str]:
    """A line with the title that players know, if a file has renamed the thing since it was shown."""
    title = thing.public_title
    return [f"Players know it as {bold(title)}"] if title and title != thing.quoted().title else []


def blocks(thing: Thing, sight: Sight) -> list[Block]:
    """A thing's passages as blocks. `thing` must come from `sight`, so a player gets no secret half and no marks."""
    prepared = thing.passages()
    if not (isinstance(thing, Showable) and thing.shown and thing.known_to_any):
        return [Block(passage, not quoted) for passage, quoted in prepared]
    holders: dict[Passage, set[int]] = {}
    for showing in thing.shown:
        for passage in showing.passages:
            holders.setdefault(passage, set()).update(showing.to or _EVERYONE)

    def mark(passage: Passage, *, quoted: bool) -> str:
        if not (have := holders.get(passage)):
            return NEW if quoted else ""
        if have >= _EVERYONE:
            return "" if quoted else "shown to the table"
        return "" if quoted and not thing.known_to_all and have >= {*thing.shown_to} else shown_to(sorted(have), sight)

    written = {passage for passage, _ in prepared}
    found = [Block(passage, not quoted, mark(passage, quoted=quoted)) for passage, quoted in prepared]
    return found + [Block(passage, False, DROPPED) for passage in holders if passage not in written]


def jot_blocks(thing: object, sight: Sight) -> list[Block]:
    """The jots on a thing, as blocks for an Overseer's card. Empty for a player."""
    jots = jots_on(sight, thing) if isinstance(thing, Record) and sight.viewer.overseer else []
    return [
        Block(
            Passage(text=jot.text if jot.by_overseer else "\n".join(map(escape, jot.text.splitlines()))),
            True,
            f"by {escape(jot.author_name) or 'an Overseer'}, {'in reply' if jot.to else SEEN_BY[jot.visibility]}",
            jot=True,
        )
        for jot in jots
    ]


def needs_headings(every: Sequence[Block]) -> bool:
    return any(block.secret or block.mark for block in every)


def body(page: Sequence[Block], *, headings: bool) -> str:
    """The blocks as text, with a heading for each run of one kind. Among other runs, quoted text is a block quote."""
    runs = [(kind, list(run)) for kind, run in groupby(page, lambda block: block.kind)]
    parts = []
    for (secret, mark), run in runs:
        written = text_of(block.passage for block in run)
        text = as_typed(bold_words(written) if secret else plain_words(written))
        if text and not secret and len(runs) > 1:
            text = "\n".join(f"> {line}" for line in text.split("\n"))
        name = "Jot" if run[0].jot else "Secret" if secret else "To show" if mark == NEW else "What players see"
        heading = DETAIL.join(filter(None, [f"__**{name}**__", mark]))
        parts.append(f"{heading}\n{text or '*The picture.*'}" if headings else text)
    return "\n\n".join(parts)


def halves(thing: Thing, sight: Sight) -> list[str]:
    """All of a thing's text and jots, as a paragraph of a card."""
    every = blocks(thing, sight) + jot_blocks(thing, sight)
    renamed = known_as(thing) if isinstance(thing, Showable) else []
    return [*renamed, *filter(None, [body(every, headings=needs_headings(every))])]
