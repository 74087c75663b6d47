"""A note's short name, and the export of notes."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.messages.fitting import markdown_file
from bot.messages.replies import Choice, Reply
from bot.wording.halves import SEEN_BY
from bot.wording.text import counted, escape, excerpt, game_time, mention
from engine.model.notes import Note
from engine.names import DETAIL


def opening(text: str) -> str:
    """The start of a text, on one line."""
    return excerpt(text, 60)


def called(note: Note, most: int = 80) -> str:
    """A short name for a note: its title or its first words. It may use the secret half, if the note has one."""
    return excerpt(note.title or note.text or note.secret or "A picture", most)


def seen_by(note: Note) -> str:
    return "not shared with the table" if note.visibility == "overseer" and note.found_in else SEEN_BY[note.visibility]


def written_by(note: Note, *, in_a_file: bool = False) -> str:
    """The note's author and, if an Overseer has rewritten it, that too."""
    author = escape(note.author_name) or "an Overseer"
    if not note.changed_by:
        return author
    return f"{author}, rewritten by {'an Overseer' if in_a_file else mention(note.changed_by)}"


def choice(note: Note) -> Choice:
    return Choice(f"{called(note)}{DETAIL}{note.kind}", f"#{note.id}")


def _section(note: Note) -> str:
    about = f"{note.kind.capitalize()} by {written_by(note, in_a_file=True)}, {seen_by(note)}"
    when = f"{datetime.fromtimestamp(note.written_at, UTC).date()}, game time {game_time(note.clock)}"
    parts = [f"### {escape(note.title)}", f"*{about}, {when}*"] if note.title else [f"### {about}", f"*{when}*"]
    parts.append(note.text)
    if pictures := len(note.pictures) + len(note.secret_pictures):
        parts.append(f"*With {counted(pictures, 'picture')}, in /case show.*")
    if note.link:
        parts.append(f"[The message that it came from]({note.link})")
    if note.secret:
        parts += ["**Secret**", note.secret]
    return "\n\n".join(filter(None, parts)) + "\n"


def markdown(notes: Sequence[Note]) -> list[str]:
    return list(map(_section, notes))


def export(campaign: str, notes: Sequence[Note]) -> Reply:
    lines = [f"# {escape(campaign)}: notes\n", *markdown(notes)]
    return Reply(f"All that you may read: {counted(len(notes), 'note')}.", files=[markdown_file("notes.md", lines)])
