"""A case as a file: opening an upload with its pictures, and packing an export.

Both are slow, so run them in a thread.
"""

import base64
import binascii
import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from bot.files.packing import pack
from bot.files.pictures import Picture, TooLarge, pixels_to_prepare, prepare
from bot.files.text import decode
from bot.files.zips import ZippedFile, is_zip, unpack
from bot.messages.replies import File
from engine import limits
from engine.errors import Refusal, listed, quoted
from engine.model.cases import Case
from engine.names import fold, words
from engine.parsing.cases.budget import TooMuch, too_many_things, too_much_text
from engine.parsing.cases.inline import ADDRESS
from engine.parsing.cases.links import name_of
from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.outline import Fault, Outline, Part, Problem
from engine.parsing.cases.outlining import outline_of
from engine.parsing.cases.reading import read_outline
from engine.parsing.cases.vaults import read_vault
from engine.parsing.cases.writing import write_outline
from engine.parsing.proofreading.findings import proofread

_Source = Callable[[], bytes]

_MARKDOWN = (".md", ".markdown")
_DOCUMENTS = (".docx", ".doc", ".pdf", ".odt", ".rtf", ".pages", ".gdoc")
_DATA_URI = re.compile(rb"data:image/[\w.+-]{1,40};base64,")
_BASE64 = re.compile(rb"[A-Za-z\d+/=]{0,262144}+")
_VEIL_EXPORT = re.compile(rb'\W{0,20}\{\s*"format"\s*:\s*"veil')
_EXPORTED = re.compile(r"pictures/([\da-f]{64})\.\w+")


def exported_digest(target: str) -> str | None:
    """The digest in the path of an exported picture, or None for any other path."""
    match = _EXPORTED.fullmatch(target)
    return match[1] if match else None


def _refuse_document(name: str) -> Refusal:
    return Refusal(
        f"{quoted(name)} is not Markdown. Open it in Google Docs, choose File, Download, Markdown, and load that file."
    )


def _refuse_campaign() -> Refusal:
    return Refusal("That is an export of a campaign, not a case. Use /campaign import.")


def _too_many_pictures() -> Refusal:
    return Refusal(f"A case can have at most {limits.CASE_PICTURES:,} pictures. Take some out.")


def _take_inline_pictures(data: bytes, sources: dict[str, _Source]) -> bytes:
    """Replaces each data URI in the text with a short name, and adds its picture to `sources` under that name."""
    text, at = bytearray(), 0
    while uri := _DATA_URI.search(data, at, at + limits.CASE_BYTES):
        name = f"inline-picture-{len(sources) + 1}"
        text += data[at : uri.start()] + name.encode()
        at = uri.end()
        while (run := _BASE64.match(data, at)) and run.end() > at:
            at = run.end()
        sources[name] = partial(_from_base64, memoryview(data)[uri.end() : at])
        if len(text) > limits.CASE_BYTES:
            raise too_much_text()
        if len(sources) > limits.CASE_PICTURES:
            raise _too_many_pictures()
    if len(text) + len(data) - at > limits.CASE_BYTES:
        raise too_much_text()
    return bytes(text) + data[at:]


def _from_base64(encoded: memoryview) -> bytes:
    try:
        return base64.b64decode(bytes(encoded) + b"==")
    except binascii.Error:
        raise Refusal("Its data is cut short. Export the file again.") from None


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


def _read_vault(filename: str, notes: list[ZippedFile], inline: dict[str, _Source]) -> Outline:
    texts, size = {}, 0
    try:
        if len(notes) > limits.CASE_THINGS + 1:
            raise too_many_things()
        if sum(note.info.file_size for note in notes) > limits.ZIP_MEMBER_BYTES:
            raise too_much_text()
        for note in notes:
            data = _take_inline_pictures(note.read(), inline)
            if (size := size + len(data)) > limits.CASE_BYTES:
                raise too_much_text()
            try:
                texts[note.path] = decode(data) if data else ""
            except Refusal as refusal:
                raise Refusal(f"{quoted(note.path)} can't be read. {refusal}") from None
        return read_vault(texts, filename)
    except TooMuch as limit:
        raise _which_part(notes, limit) from None


def _read_file(filename: str, data: bytes, inline: dict[str, _Source]) -> Outline:
    if _VEIL_EXPORT.match(data):
        raise _refuse_campaign()
    markdown = decode(_take_inline_pictures(data, inline))
    if not markdown.strip():
        raise Refusal("That file is empty. Write the case in it, save it, and load it again.")
    return read_outline(markdown, filename)


def _spelling(path: str) -> str:
    return unicodedata.normalize("NFC", unquote(path).replace("\\", "/")).casefold()


class _Folder:
    """The other files in a case's zip, looked up by the paths that editors write."""

    def __init__(self, members: list[ZippedFile]) -> None:
        self._by_name: dict[str, list[tuple[str, ZippedFile]]] = {}
        for member in members:
            path = _spelling(member.path)
            self._by_name.setdefault(posixpath.basename(path), []).append((path, member))

    def find(self, target: str, note: str) -> ZippedFile:
        """Finds a file by its path from the note, else by the end of its path, else by its name.

        Refuses if several match.
        """
        path = posixpath.normpath(posixpath.join(posixpath.dirname(note), target.replace("\\", "/")))
        spelt, ending = _spelling(path), "/" + _spelling(target).lstrip("./")
        named = self._by_name.get(posixpath.basename(spelt), [])
        found = (
            [member for _, member in named if member.path == path]
            or [member for spelling, member in named if spelling == spelt]
            or [member for spelling, member in named if f"/{spelling}".endswith(ending)]
            or [member for _, member in named]
        )
        if len(found) > 1:
            raise Refusal("Several files in the zip have that name. Give its folder too.")
        if not found:
            raise Refusal("It is not here. Load a zip that holds the case and its pictures.")
        return found[0]


def _located(outline: Outline, inline: Collection[str], folder: _Folder, problems: list[Problem]) -> Outline:
    """The outline with each picture's target replaced by its full path, as two notes may use one name for two files."""
    elsewhere = set()

    def located(part: Part) -> Part:
        target, (note, _) = part.picture, outline.files.locate(part.line)
        try:
            if ADDRESS.match(target) and not target.lower().startswith("file:"):
                raise Refusal("Links are never fetched. Save the picture, and zip it with the case.")
            return replace(part, picture=folder.find(target, note).path) if target and target not in inline else part
        except Refusal as refusal:
            if exported_digest(target):
                elsewhere.add(target)
                return part
            problems.append(_left_out(part, refusal))
            # No file's path begins with a slash, so this matches nothing.
            return replace(part, picture=f"/{target}")

    opening, *rest = (replace(s, parts=tuple(map(located, s.parts))) for s in (outline.opening, *outline.sections))
    if elsewhere:
        problems.append(Problem(0, f"Pictures in other parts of this export: {len(elsewhere):,}. Load each part once."))
    return replace(outline, opening=opening, sections=tuple(rest))


def _left_out(part: Part, refusal: Refusal) -> Problem:
    return Problem(part.line, f"The picture {quoted(part.picture)} is left out. {refusal}", Fault.PICTURE)


def _prepared(sources: Mapping[str, _Source]) -> dict[str, Picture | Refusal]:
    """Prepares each picture, or gives its refusal.

    All headers are checked first, so a case past a limit fails quickly.
    """
    results: dict[str, Picture | Refusal] = {}
    pixels = stored = 0
    for name, source in sources.items():
        try:
            pixels += pixels_to_prepare(source())
        except TooLarge as refusal:
            raise TooLarge(f"{quoted(name)} is too large. {refusal}") from None
        except Refusal as refusal:
            results[name] = Refusal(str(refusal))
    if pixels > limits.CASE_PIXELS:
        raise TooLarge(f"A case's pictures can have {limits.CASE_PIXELS // 10**6} megapixels in all. Scale them down.")
    for name in [name for name in sources if name not in results]:
        try:
            results[name] = picture = prepare(sources[name]())
            stored += len(picture.data)
        except Refusal as refusal:
            # A new refusal, because the old one's traceback keeps the pixels in memory.
            results[name] = Refusal(str(refusal))
        if stored > limits.CASE_PICTURE_BYTES:
            raise TooLarge(f"A case file can have {limits.CASE_PICTURE_BYTES >> 20} MiB of pictures. Take some out.")
    return results


def open_case(filename: str, data: bytes) -> tuple[Outline, dict[str, Picture]]:
    """Reads an upload into an outline and its pictures, by path.

    An unusable picture is listed in the outline's problems.
    """
    if filename.lower().endswith(_DOCUMENTS) or data.startswith((b"%PDF-", b"{\\rtf")):
        raise _refuse_document(filename)
    inline: dict[str, _Source] = {}
    members = unpack(data) if is_zip(data) else []
    notes = _notes(filename, members) if is_zip(data) else []
    if len(notes) > 1:
        outline = _read_vault(filename, notes, inline)
    else:
        outline = _read_file(notes[0].path, notes[0].read(), inline) if notes else _read_file(filename, data, inline)
    if len({part.picture for part in outline.pictures()}) > limits.CASE_PICTURES:
        raise _too_many_pictures()

    problems, paths = list(outline.problems), {note.path for note in notes}
    members = [member for member in members if member.path not in paths]
    outline = _located(outline, inline, _Folder(members), problems)
    used = {part.picture: part for part in reversed(outline.pictures())}
    sources = inline | {member.path: member.read for member in members}
    results = _prepared({name: source for name, source in sources.items() if name in used})
    problems += [_unused(name) for name in sources if name not in used]
    problems += [_left_out(used[name], result) for name, result in results.items() if isinstance(result, Refusal)]
    pictures = {name: result for name, result in results.items() if isinstance(result, Picture)}
    return replace(outline, problems=tuple(sorted(problems))), pictures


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


def _unused(path: str) -> Problem:
    message = f"{quoted(posixpath.basename(path))} is left out, since the case doesn't use it as a picture."
    return Problem(0, message, Fault.PICTURE)


def write_case_files(case: Case, pictures: Collection[Picture]) -> list[File]:
    """The case as files to download. Each part has the whole text and some pictures, so parts load in any order."""
    text = write_outline(outline_of(case)).encode()
    if len(text) > limits.CASE_BYTES or text.count(b"\n") > limits.CASE_LINES:
        raise Refusal("This case has more text than one case file can hold. Export the whole campaign instead.")
    name = "-".join(words(case.title))[:60] or "case"
    return pack(File(f"{name}.md", text), sorted(pictures, key=lambda picture: picture.name), text_in_every_part=True)
