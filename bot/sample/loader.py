"""The case that ships with Veil."""

import io
from functools import cache
from importlib.resources import files
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bot.files.case_files import OpenedCase, read_case_file
from bot.messages.replies import File
from engine.model.beings import Investigator, Sheet
from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.reading import read_outline

_FOLDER = files("bot.sample")
_NAME = "sample-case"


def text() -> File:
    return File(f"{_NAME}.md", (_FOLDER / "case.md").read_bytes())


@cache
def zipped() -> File:
    """The sample case as a zip, with its pictures."""
    pictures = [File(each.name, each.read_bytes()) for each in _FOLDER.iterdir() if each.name.endswith(".jpg")]
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in [text(), *sorted(pictures)]:
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return File(f"{_NAME}.zip", packed.getvalue())


@cache
def opened() -> OpenedCase:
    """The parsed sample case. Slow the first time, so run it in a thread."""
    return read_case_file(*zipped())


@cache
def sheets() -> tuple[Sheet, ...]:
    """The sample's ready-mades, without their descriptions, which refer to that case."""
    case, _ = read_case(read_outline(text().data.decode(), _NAME), {})
    return tuple(item.thing.sheet().replace(text="") for item in case.items if isinstance(item.thing, Investigator))
