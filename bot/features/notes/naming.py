"""How lists and cards name any thing in a case: its name, kind and first line, and a note's writer and readers."""

import re

from bot.messages.fitting import clip
from bot.messages.replies import Choice
from bot.wording.halves import SEEN_BY
from bot.wording.text import escape, excerpt, mention
from engine.links import plain_words
from engine.model.beings import Entity, Investigator
from engine.model.counters import Counter
from engine.model.notes import Note
from engine.names import DETAIL
from engine.rules.casebook import CaseThing
from engine.search import Search

_MARKDOWN = re.compile(r"(\*{1,3})(?P<words>[^*\s][^*\n]{0,200})\1|^(?:#{1,3}|>|-) ", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<!\b[A-Z][a-z])(?<!Mrs)[.!?][\"”]?(?= )")


def kind_of(thing: CaseThing) -> str:
    """The noun for a thing's kind."""
    if isinstance(thing, Note):
        return thing.kind
    if isinstance(thing, Investigator):
        return "ready-made" if thing.seat == "ready" else "Investigator"
    if isinstance(thing, Entity):
        return "Entity"
    return "counter" if isinstance(thing, Counter) else "table"


def name_of(thing: CaseThing) -> str:
    """A thing's title or, for a note with none, its first words. Those may be from the secret half."""
    if isinstance(thing, Note):
        return excerpt(thing.title or thing.text or thing.secret or "A picture", 80)
    return thing.name


def first_line(thing: CaseThing, most: int, search: Search | None = None, text: str = "") -> str:
    """The start of a thing's text, or of the given `text`, on one line. It is not escaped."""
    text = plain_words(text or thing.text)
    if not isinstance(thing, Note) or thing.by_overseer:
        text = _MARKDOWN.sub(lambda match: match["words"] or "", text if search else text[: 4 * most])
    line = excerpt(text, most, search)
    if not line.endswith("…"):
        return line
    # Cut at the end of a sentence if that loses little, or else at the end of a word.
    sentences = [match.end() for match in _SENTENCE_END.finditer(line) if match.end() > 0.6 * most]
    start, _, _ = line.rpartition(" ")
    if sentences and not search:
        return f"{line[: sentences[-1]]} …"
    return f"{start}…" if len(start) > most // 2 else line


def seen_by(note: Note) -> str:
    return "not shared with the table" if note.visibility == "overseer" and note.found_in else SEEN_BY[note.visibility]


def written_by(note: Note, *, in_a_file: bool = False) -> str:
    """The note's author and, if an Overseer has rewritten it, that too."""
    author = escape(note.author_name) or "an Overseer"
    if not note.changed_by:
        return author
    return f"{author}, rewritten by {'an Overseer' if in_a_file else mention(note.changed_by)}"


def suggestion(thing: CaseThing) -> Choice:
    return Choice(f"{clip(name_of(thing), 80)}{DETAIL}{kind_of(thing)}", f"#{thing.id}")
