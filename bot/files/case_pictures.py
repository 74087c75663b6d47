"""The pictures of an uploaded case: finding them in its text or its zip, and preparing them."""

import base64
import binascii
import posixpath
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from urllib.parse import unquote

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.files.pictures import Picture, TooLarge, pixels_to_prepare, prepare
from bot.files.zips import ZippedFile
from engine import limits
from engine.errors import Refusal, quoted
from engine.parsing.cases.budget import too_much_text
from engine.parsing.cases.inline import ADDRESS, PICTURE_ENDINGS
from engine.parsing.cases.outline import Fault, Outline, Problem, SectionPart

PictureSource = Callable[[], bytes]
_DATA_URI = re.compile(rb"data:image/[\w.+-]{1,40};base64,")
_BASE64 = re.compile(rb"[A-Za-z\d+/=]{0,262144}+")
_EXPORTED = re.compile(r"pictures/([\da-f]{64})\.\w+")


def exported_digest(target: str) -> str | None:
    """The digest in the path of an exported picture, or None for any other path."""
    match = _EXPORTED.fullmatch(target)
    return match[1] if match else None


def _too_many_pictures() -> Refusal:
    return Refusal(f"A case can have at most {limits.CASE_PICTURES:,} pictures. Take some out.")


def take_inline_pictures(data: bytes, sources: dict[str, PictureSource]) -> bytes:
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


def _spelling(path: str) -> str:
    return unicodedata.normalize("NFC", unquote(path).replace("\\", "/")).casefold()


def near_name(target: str, names: Collection[str]) -> str | None:
    """The name of a picture that differs from the target's only in its ending, or by one typo."""
    stem = posixpath.splitext(posixpath.basename(_spelling(target)))[0]
    stems = {name: name.rpartition(".")[0].casefold() for name in names if name.lower().endswith(PICTURE_ENDINGS)}
    found = process.extractOne(stem, stems, scorer=OSA.distance, score_cutoff=int(len(stem) > 3))
    return found[2] if found else None


class _Folder:
    """The other files in a case's zip, looked up by the paths that editors write."""

    def __init__(self, members: list[ZippedFile]) -> None:
        self._by_name: dict[str, list[tuple[str, ZippedFile]]] = {}
        self.suggested: set[str] = set()  # the paths that were offered in place of a missing picture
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
        if not found and not exported_digest(target) and (near := near_name(target, self._by_name)):
            self.suggested.add(meant := self._by_name[near][0][1].path)
            raise Refusal(f"It is not here. Did you mean {quoted(posixpath.basename(meant))}?")
        if not found:
            raise Refusal("It is not here. Load a zip that holds the case and its pictures.")
        return found[0]


def _located(outline: Outline, inline: Collection[str], folder: _Folder, problems: list[Problem]) -> Outline:
    """The outline with each picture's target replaced by its full path, as two notes may use one name for two files."""
    elsewhere = set()

    def located(part: SectionPart) -> SectionPart:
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


def _left_out(part: SectionPart, refusal: Refusal) -> Problem:
    return Problem(part.line, f"The picture {quoted(part.picture)} is left out. {refusal}", Fault.PICTURE)


def _prepared(sources: Mapping[str, PictureSource]) -> dict[str, Picture | Refusal]:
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


def _unused(path: str) -> Problem:
    message = f"{quoted(posixpath.basename(path))} is left out, since the case doesn't use it as a picture."
    return Problem(0, message, Fault.PICTURE)


def with_pictures(
    outline: Outline, inline: dict[str, PictureSource], members: list[ZippedFile]
) -> tuple[Outline, dict[str, Picture]]:
    """Finds and prepares an outline's pictures, from its text and from the other `members` of its zip."""
    if len({part.picture for part in outline.pictures()}) > limits.CASE_PICTURES:
        raise _too_many_pictures()

    problems, folder = list(outline.problems), _Folder(members)
    outline = _located(outline, inline, folder, problems)
    used = {part.picture: part for part in reversed(outline.pictures())}
    sources = inline | {member.path: member.read for member in members}
    results = _prepared({name: source for name, source in sources.items() if name in used})
    problems += [_unused(name) for name in sources if name not in used and name not in folder.suggested]
    problems += [_left_out(used[name], result) for name, result in results.items() if isinstance(result, Refusal)]
    pictures = {name: result for name, result in results.items() if isinstance(result, Picture)}
    return replace(outline, problems=tuple(sorted(problems))), pictures
