"""A case as a file: opening an upload with its pictures, and packing an export.

Both are slow, so run them in a thread.
"""

import base64
import binascii
import posixpath
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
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
from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.outline import Outline, PictureReference, Problem
from engine.parsing.cases.outlining import outline_of
from engine.parsing.cases.reading import read_outline
from engine.parsing.cases.writing import write_outline

_Source = Callable[[], bytes]

_MARKDOWN = (".md", ".markdown")
_DOCUMENTS = (".docx", ".doc", ".pdf", ".odt", ".rtf", ".pages", ".gdoc")
_DATA_URI = re.compile(rb"data:image/[\w.+-]{1,40};base64,")
_BASE64 = re.compile(rb"[A-Za-z\d+/=]{0,262144}+")
_LINK = re.compile(r"[a-z][a-z\d+.-]++:|//", re.IGNORECASE)
_NOTION_ID = re.compile(r" [\da-f]{32}$")
_EXPORTED = re.compile(r"pictures/([\da-f]{64})\.\w+")


def exported_digest(target: str) -> str | None:
    """The digest of the picture that an export refers to. The campaign may have it from another part."""
    match = _EXPORTED.fullmatch(target)
    return match[1] if match else None


def _refuse_document(name: str) -> Refusal:
    return Refusal(
        f"{quoted(name)} is not Markdown. Open it in Google Docs, choose File, Download, Markdown, and load that file."
    )


def _too_much_text() -> Refusal:
    return Refusal(f"A case can have at most {limits.CASE_BYTES >> 20} MiB of text. Split it into two files.")


def _too_many_pictures() -> Refusal:
    return Refusal(f"A case can have at most {limits.CASE_PICTURES:,} pictures. Take some out.")


def _take_inline_pictures(data: bytes) -> tuple[bytes, dict[str, _Source]]:
    """The text with a short name in place of each data URI, and the pictures by those names."""
    text, at = bytearray(), 0
    sources: dict[str, _Source] = {}
    while uri := _DATA_URI.search(data, at, at + limits.CASE_BYTES):
        name = f"inline picture {len(sources) + 1}"
        text += data[at : uri.start()] + name.encode()
        at = uri.end()
        while (run := _BASE64.match(data, at)) and run.end() > at:
            at = run.end()
        sources[name] = partial(_from_base64, memoryview(data)[uri.end() : at])
        if len(text) > limits.CASE_BYTES:
            raise _too_much_text()
        if len(sources) > limits.CASE_PICTURES:
            raise _too_many_pictures()
    if len(text) + len(data) - at > limits.CASE_BYTES:
        raise _too_much_text()
    return bytes(text) + data[at:], sources


def _from_base64(encoded: memoryview) -> bytes:
    try:
        return base64.b64decode(bytes(encoded) + b"==")
    except binascii.Error:
        raise Refusal("Its data is cut short. Export the file again.") from None


def _title_of(path: str) -> str:
    return _NOTION_ID.sub("", PurePosixPath(path).stem).replace("_", " ")


def _case_member(filename: str, members: list[ZippedFile]) -> ZippedFile:
    """The Markdown file nearest the top. Of several, the one named as the zip is."""
    texts = [member for member in members if member.path.lower().endswith(_MARKDOWN)]
    texts = texts or [member for member in members if member.path.lower().endswith(".txt")]
    if not texts:
        for member in members:
            if member.path.lower().endswith(_DOCUMENTS):
                raise _refuse_document(member.path)
            if member.path in ("word/document.xml", "content.xml"):
                raise _refuse_document(filename)
        raise Refusal("That zip has no Markdown file. Put the case in it as a .md file, beside its pictures.")
    texts = [text for text in texts if fold(_title_of(text.path)) not in ("readme", "license", "licence")] or texts
    top = min(text.path.count("/") for text in texts)
    texts = [text for text in texts if text.path.count("/") == top]
    texts = [text for text in texts if fold(_title_of(text.path)) == fold(_title_of(filename))] or texts
    if len(texts) > 1:
        names = listed([quoted(posixpath.basename(text.path)) for text in texts[:4]], "or")
        raise Refusal(f"A case is one Markdown file, and in that zip it could be {names}. Name the zip after it.")
    return texts[0]


def _spelling(path: str) -> str:
    return unicodedata.normalize("NFC", unquote(path).replace("\\", "/")).casefold()


class _Folder:
    """The files beside a case, found as editors refer to them."""

    def __init__(self, members: list[ZippedFile], case_path: str) -> None:
        self._home = posixpath.dirname(case_path)
        self._by_name: dict[str, list[tuple[str, ZippedFile]]] = {}
        for member in members:
            path = _spelling(member.path)
            self._by_name.setdefault(posixpath.basename(path), []).append((path, member))

    def find(self, target: str) -> ZippedFile:
        """By its path from the case, else by the end of its path, else by its name. Never one of two."""
        path = posixpath.normpath(posixpath.join(self._home, target.replace("\\", "/")))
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


def _sources(
    references: list[PictureReference], inline: dict[str, _Source], folder: _Folder, problems: list[Problem]
) -> dict[str, str]:
    """For each target that can be found, the name of its inline picture or the path of its file."""
    found, elsewhere = {}, 0
    for reference in references:
        try:
            if _LINK.match(reference.target) and not reference.target.lower().startswith("file:"):
                raise Refusal("Links are never fetched. Save the picture, and zip it with the case.")
            is_inline = reference.target in inline
            found[reference.target] = reference.target if is_inline else folder.find(reference.target).path
        except Refusal as refusal:
            if exported_digest(reference.target):
                elsewhere += 1
            else:
                problems.append(_left_out(reference, refusal))
    if elsewhere:
        problems.append(Problem(0, f"Pictures in other parts of this export: {elsewhere:,}. Load each part once."))
    return found


def _left_out(reference: PictureReference, refusal: Refusal) -> Problem:
    return Problem(reference.line, f"The picture {quoted(reference.target)} is left out. {refusal}")


def _prepared(sources: Mapping[str, _Source]) -> dict[str, Picture | Refusal]:
    """Every header is checked before any picture is decoded, so that a case past a limit is refused at once."""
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
            # Without its traceback, which holds on to the pixels.
            results[name] = Refusal(str(refusal))
        if stored > limits.CAMPAIGN_PICTURE_BYTES:
            raise TooLarge(f"A campaign can have {limits.CAMPAIGN_PICTURE_BYTES >> 20} MiB of pictures. Take some out.")
    return results


def open_case(filename: str, data: bytes) -> tuple[Outline, dict[str, Picture]]:
    """The outline, and its pictures by their references' targets. A target with no picture is among the problems."""
    if filename.lower().endswith(_DOCUMENTS) or data.startswith((b"%PDF-", b"{\\rtf")):
        raise _refuse_document(filename)
    members: list[ZippedFile] = []
    if is_zip(data):
        members = unpack(data)
        case = _case_member(filename, members)
        members.remove(case)
        filename, data = case.path, case.read()
    text, inline = _take_inline_pictures(data)
    markdown = decode(text)
    if not markdown.strip():
        raise Refusal("That file is empty. Write the case in it, save it, and load it again.")
    outline = read_outline(markdown, _title_of(filename))

    references = list({reference.target: reference for reference in reversed(outline.pictures())}.values())
    if len(references) > limits.CASE_PICTURES:
        raise _too_many_pictures()
    problems = list(outline.problems)
    names = _sources(references, inline, _Folder(members, filename), problems)
    used = set(names.values())
    sources = inline | {member.path: member.read for member in members}
    results = _prepared({name: source for name, source in sources.items() if name in used})
    problems += [Problem(0, _unused(name)) for name in sources if name not in used]

    pictures = {}
    for reference in references:
        result = results.get(names.get(reference.target, ""))
        if isinstance(result, Picture):
            pictures[reference.target] = result
        elif result:
            problems.append(_left_out(reference, result))
    return replace(outline, problems=tuple(sorted(problems))), pictures


class OpenedCase(NamedTuple):
    """A case ready to load, what in its file could not be used, and the pictures that came with it."""

    case: Case
    problems: list[Problem]
    pictures: list[Picture]


def read_case_file(filename: str, data: bytes) -> OpenedCase:
    """A picture that is in another part of an export keeps its name, and shows once the campaign has it."""
    outline, pictures = open_case(filename, data)
    targets = (reference.target for reference in outline.pictures())
    names = {target: f"{digest}.webp" for target in targets if (digest := exported_digest(target))}
    case, problems = read_case(outline, names | {target: picture.name for target, picture in pictures.items()})
    return OpenedCase(case, problems, list(dict.fromkeys(pictures.values())))


def _unused(path: str) -> str:
    name = quoted(posixpath.basename(path))
    if path.lower().endswith(_MARKDOWN):
        return f"{name} is not read, since a case is one file. Load it next, and add it to this one."
    return f"{name} is left out, since the case doesn't use it as a picture."


def write_case_files(case: Case, pictures: Collection[Picture]) -> list[File]:
    """Each part holds the whole text and a share of the pictures, named by digest, so parts load in any order."""
    text = write_outline(outline_of(case)).encode()
    if len(text) > limits.CASE_BYTES or text.count(b"\n") > limits.CASE_LINES:
        raise Refusal("This case has more text than one case file can hold. Export the whole campaign instead.")
    name = "-".join(words(case.title))[:60] or "case"
    return pack(File(f"{name}.md", text), sorted(pictures, key=lambda picture: picture.name), text_in_every_part=True)
