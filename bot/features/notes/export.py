"""Notes as Markdown, for /note export and the recap."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.features.notes.naming import seen_by, written_by
from bot.messages.fitting import markdown_file
from bot.messages.replies import Reply
from bot.wording.text import counted, escape, game_time
from engine.model.notes import Note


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
