"""A case as a file: opening an upload with its pictures, and packing an export.

Both are slow, so run them in a thread.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from bot.files.case_pictures import PictureSource, exported_digest, take_inline_pictures, with_pictures
from bot.files.pictures import Picture
from bot.files.text import decode
from bot.files.zips import ZippedFile, is_zip, pack, unpack
from bot.messages.replies import File
from engine import limits
from engine.errors import Refusal, listed, quoted
from engine.model.cases import Case
from engine.names import fold, words
from engine.parsing.cases.budget import TooMuch, too_many_things, too_much_text
from engine.parsing.cases.links import name_of
from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.outline import Outline, Problem
from engine.parsing.cases.reading import read_outline
from engine.parsing.cases.vaults import read_vault
from engine.parsing.cases.writing import outline_of, write_outline
from engine.parsing.proofreading.findings import proofread

_MARKDOWN = (".md", ".markdown")
_DOCUMENTS = (".docx", ".doc", ".pdf", ".odt", ".rtf", ".pages", ".gdoc")
_VEIL_EXPORT = re.compile(rb'\W{0,20}\{\s*"format"\s*:\s*"veil')


def _refuse_document(name: str) -> Refusal:
    return Refusal(
        f"{quoted(name)} is not Markdown. Open it in Google Docs, choose File, Download, Markdown, and load that file."
    )


def _refuse_campaign() -> Refusal:
    return Refusal("That is an export of a campaign, not a case. Use /campaign import.")


def _notes(filename: str, members: list[ZippedFile]) -> list[ZippedFile]:
    """The Markdown files in a zip that make up the case. Refuses if there are none."""
    notes = [member for member in members if member.path.lower().endswith(_MARKDOWN)]
    notes = notes or [member for member in members if member.path.lower().endswith(".txt")]
    if not notes:
        for member in members:
            if member.path.lower().endswith(_DOCUMENTS):
                raise _refuse_document(member.path)
            if member.path in ("word/document.xml", "content.xml"):
                raise _refuse_document(filename)
            if member.path.endswith(".json") and _VEIL_EXPORT.match(member.read()):
                raise _refuse_campaign()
        raise Refusal("That zip has no Markdown file. Put the case in it as a .md file, beside its pictures.")
    # Excalidraw saves a drawing as Markdown, but it has no text to read.
    notes = [note for note in notes if not note.path.lower().endswith(".excalidraw.md")] or notes
    story = [note for note in notes if fold(name_of(note.path)) not in ("readme", "license", "licence")]
    return story if len(story) == 1 else notes


def _which_part(notes: list[ZippedFile], limit: TooMuch) -> Refusal:
    """The refusal for a vault that is too large. It suggests folders to load instead."""
    root = posixpath.commonpath([posixpath.dirname(note.path) for note in notes])
    sizes = Counter[str]()
    for note in notes:
        folder, inside, _ = note.path.removeprefix(root).lstrip("/").partition("/")
        sizes[name_of(folder)] += note.info.file_size if inside else 0
    folders = [quoted(name) for name, size in sizes.most_common(3) if size]
    part = f"one folder, such as {listed(folders, 'or')}" if folders else "fewer notes"
    return Refusal(f"A case can have at most {limit.most}, and this vault has more. Zip {part}, and load that.")


def _read_vault(filename: str, notes: list[ZippedFile], inline: dict[str, PictureSource]) -> Outline:
    texts, size = {}, 0
    try:
        if len(notes) > limits.CASE_THINGS + 1:
            raise too_many_things()
        if sum(note.info.file_size for note in notes) > limits.ZIP_MEMBER_BYTES:
            raise too_much_text()
        for note in notes:
            data = take_inline_pictures(note.read(), inline)
            if (size := size + len(data)) > limits.CASE_BYTES:
                raise too_much_text()
            try:
                texts[note.path] = decode(data) if data else ""
            except Refusal as refusal:
                raise Refusal(f"{quoted(note.path)} can't be read. {refusal}") from None
        return read_vault(texts, filename)
    except TooMuch as limit:
        raise _which_part(notes, limit) from None


def _read_file(filename: str, data: bytes, inline: dict[str, PictureSource]) -> Outline:
    if _VEIL_EXPORT.match(data):
        raise _refuse_campaign()
    markdown = decode(take_inline_pictures(data, inline))
    if not markdown.strip():
        raise Refusal("That file is empty. Write the case in it, save it, and load it again.")
    return read_outline(markdown, filename)


def open_case(filename: str, data: bytes) -> tuple[Outline, dict[str, Picture]]:
    """Reads an upload into an outline and its pictures, by path.

    An unusable picture is listed in the outline's problems.
    """
    if filename.lower().endswith(_DOCUMENTS) or data.startswith((b"%PDF-", b"{\\rtf")):
        raise _refuse_document(filename)
    inline: dict[str, PictureSource] = {}
    if not is_zip(data):
        return with_pictures(_read_file(filename, data, inline), inline, [])
    notes = _notes(filename, members := unpack(data))
    outline = _read_vault(filename, notes, inline) if notes[1:] else _read_file(notes[0].path, notes[0].read(), inline)
    paths = {note.path for note in notes}
    return with_pictures(outline, inline, [member for member in members if member.path not in paths])


class OpenedCase(NamedTuple):
    """A case that is ready to load, with its problems, its pictures and its outline."""

    case: Case
    problems: list[Problem]
    pictures: list[Picture]
    outline: Outline

    def findings(self) -> list[Problem]:
        """Its problems and all that proofreading finds, worst first. Slow, so run it in a thread."""
        return proofread(self.outline, self.case, self.problems)


def read_case_file(filename: str, data: bytes) -> OpenedCase:
    """Reads an upload into a case.

    A picture in another part of an export keeps its name, and appears once that is loaded.
    """
    outline, pictures = open_case(filename, data)
    targets = (part.picture for part in outline.pictures())
    names = {target: f"{digest}.webp" for target in targets if (digest := exported_digest(target))}
    case, problems = read_case(outline, names | {target: picture.name for target, picture in pictures.items()})
    return OpenedCase(case, problems, list(dict.fromkeys(pictures.values())), outline)


def write_case_files(case: Case, pictures: Collection[Picture]) -> list[File]:
    """The case as files to download. Each part has the whole text and some pictures, so parts load in any order."""
    text = write_outline(outline_of(case)).encode()
    if len(text) > limits.CASE_BYTES or text.count(b"\n") > limits.CASE_LINES:
        raise Refusal("This case has more text than one case file can hold. Export the whole campaign instead.")
    name = "-".join(words(case.title))[:60] or "case"
    return pack(File(f"{name}.md", text), sorted(pictures, key=lambda picture: picture.name), text_in_every_part=True)
