"""Discord's limits on text, and making a reply fit them."""

import io
import re
import zipfile
from collections.abc import Iterable

from bot.messages.replies import File, Reply
from engine import limits

TEXT, BODY, LABEL, CHOICE = 2_000, 4_096, 80, 100
# A slash in a user's text, marked so that it does not become a command link. See `command_links`.
SHIELDED = "/\u2060"
_SUMMARY = 1_200
_MENTION = re.compile(r"(?<!\\)<@&?\d+>")


def length(text: str) -> int:
    """The length in UTF-16 units, which is the strictest way that Discord may count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def fits(text: str, most: int) -> bool:
    return 2 * len(text) <= most or length(text) <= most


def clip(text: str, most: int) -> str:
    if fits(text, most):
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def unshielded(text: str) -> str:
    return text.replace(SHIELDED, "/")


def without_mentions(text: str) -> str:
    """The text with each mention replaced by "a player", because outside Discord a mention is only a number."""
    return _MENTION.sub("a player", text)


def markdown_file(name: str, lines: Iterable[str]) -> File:
    """A Markdown file of these lines, zipped if too large. It encodes line by line, so that other threads can run."""
    data = b"".join([f"{unshielded(line)}\n".encode() for line in lines])
    if len(data) <= limits.UPLOAD_BYTES - 4_096:
        return File(name, data)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr(name, data)
    return File(f"{name}.zip", archive.getvalue())


def fitted(reply: Reply) -> Reply:
    """The reply within Discord's limits. If it is too long, it shows the start and attaches the whole as a file."""
    if fits(reply.text, TEXT) and fits(reply.body, BODY):
        return reply
    shown = reply.body[:_SUMMARY].rpartition("\n")[0]
    whole = markdown_file(
        "result.md", (f"{without_mentions(line)}  " for line in [reply.text, "", *reply.body.split("\n")])
    )
    body = f"{shown}\n\n*That is the start. All of it is in the attached file.*".lstrip()
    return reply.replace(text=clip(reply.text, TEXT), body=body, files=[*reply.files, whole])
