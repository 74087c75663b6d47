"""`veil proof`: a case on disk, proofread and rehearsed with no token and no database."""

import io
import sys
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bot.errors import HostError
from bot.features.cases.rehearsal import rehearsal_lines
from bot.files.case_files import OpenedCase, read_case_file
from bot.files.case_pictures import near_name
from bot.files.zips import is_zip
from bot.messages.replies import File
from bot.wording.text import counted
from engine import limits
from engine.errors import Refusal
from engine.parsing.cases.inline import PICTURE_ENDINGS
from engine.parsing.cases.outline import count_to_mend


def _zipped(folder: Path, paths: Sequence[Path]) -> File:
    limits.at_most("files in a case", paths, limits.ZIP_FILES)
    if sum(path.stat().st_size for path in paths) > limits.ZIP_BYTES:
        raise Refusal(f"A case's files can have at most {limits.ZIP_BYTES >> 20} MiB. Take some out.")
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in paths:
            archive.write(path, path.relative_to(folder))
    return _within_an_upload(File(f"{folder.resolve().name}.zip", packed.getvalue()))


def _within_an_upload(file: File) -> File:
    if len(file.data) > limits.UPLOAD_BYTES:
        raise Refusal(f"An upload can have at most {limits.UPLOAD_BYTES >> 20} MiB. Shrink the pictures.")
    return file


def _pictures_beside(path: Path, opened: OpenedCase) -> list[Path]:
    found = {path.parent / part.picture.lstrip("/") for part in opened.outline.pictures() if ".." not in part.picture}
    # A picture with a near name goes in too, so that the finding can suggest it.
    for missing in [each for each in found if not each.is_file()]:
        if near := near_name(missing.name, [each.name for each in missing.parent.glob("*")]):
            found.add(missing.with_name(near))
    return sorted(each for each in found if each.suffix.lower() in PICTURE_ENDINGS and each.is_file())


def read_from_disk(path: Path) -> tuple[File, OpenedCase]:
    """The upload that an author would make, and its case. A folder is zipped, as is a file with pictures beside it."""
    try:
        if path.is_dir():
            paths = (each for each in sorted(path.rglob("*")) if each.is_file())
            file = _zipped(path, [each for each in paths if "/." not in f"/{each.relative_to(path).as_posix()}"])
        else:
            with path.open("rb") as source:
                file = _within_an_upload(File(path.name, source.read(limits.UPLOAD_BYTES + 1)))
        opened = read_case_file(*file)
        if not is_zip(file.data) and (pictures := _pictures_beside(path, opened)):
            file = _zipped(path.parent, [path, *pictures])
            opened = read_case_file(*file)
    except Refusal as refusal:
        raise HostError(f"{path}: {refusal}") from None
    except OSError as error:
        raise HostError(f"{error.filename or path}: {error.strerror}") from None
    return file, opened


def run(path: Path) -> int:
    """Prints a case's findings and its rehearsal. Returns the exit status: 1 if there is a finding."""
    _, opened = read_from_disk(path)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal may lack some of the case's letters.

    def where(line: int) -> str:
        note, number = opened.outline.files.locate(line)
        is_inside = note and (path.is_dir() or path.suffix.lower() == ".zip")
        return f"{path / note if is_inside else path}:{number or 1}"

    findings = opened.findings()
    for finding in findings:
        print(f"{where(finding.line)}: {finding.message}")
    count = count_to_mend(findings)
    print(f"{opened.case.title}: {counted(count, 'finding') if count else 'no findings'}.\n")
    for line in rehearsal_lines(opened.case):
        print(f"{where(line.line)}: {line.text}" if line.line else line.text)
    return int(bool(count))
