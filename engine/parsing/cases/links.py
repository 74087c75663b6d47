"""Turns each link of a file into `[[Title]]` or `[[Title|words]]`."""

import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple

from engine.names import fold

_NOT_IN_A_LINK = re.compile(r"[\[\]|\s]++")
_ENDING = re.compile(r"(?: [\da-f]{32})?(?:\.(?:md|markdown|txt|html|zip))?$", re.IGNORECASE)


class Target(NamedTuple):
    """What a link can lead to: a thing's title, its file, and its heading as typed. A whole file has no heading."""

    title: str
    path: str
    heading: str


def name_of(path: str) -> str:
    """A file's or a folder's name, without its extension or the id that Notion adds."""
    name = _ENDING.sub("", posixpath.basename(path.rstrip("/")), count=1).replace("_", " ").strip()
    return name.replace("-", " ").capitalize() if name.islower() and "-" in name and " " not in name else name


def linkable(text: str) -> str:
    return _NOT_IN_A_LINK.sub(" ", text).strip()


def default_words(target: str) -> str:
    """The text to show for a link that has none: only the note's name, as its folder or heading may be a spoiler."""
    note, _, heading = target.partition("#")
    return name_of(note) or heading.strip("#^")


class LinkResolver:
    """Resolves links against all of a case's things."""

    def __init__(self, targets: Iterable[Target]) -> None:
        self._titles: dict[str, list[str]] = {}
        self._notes: dict[str, Target] = {}
        self._files: dict[str, Target] = {}
        self._headings: dict[tuple[str, str], str] = {}
        for target in targets:
            self._titles.setdefault(fold(target.title), []).append(target.title)
            if not target.heading:
                self._files[linkable(target.path)] = target
                for name in {fold(name_of(target.path)), fold(target.title)}:
                    self._notes.setdefault(name, target)
            for name in (target.title, target.heading or target.title):
                self._headings.setdefault((target.path, fold(name)), target.title)

    def written(self, path: str, target: str, words: str) -> str:
        """A link in the file at `path`. A broken link keeps its target, so that proofreading finds it."""
        target, words = linkable(target), linkable(words)
        if titles := self._titles.get(fold(target)):
            title = target if target in titles else titles[0]
            words = words or (title if target.startswith("#") else target)
        else:
            title = self._find(path, target) or (name_of(target) if words and "#" not in target else target)
            words = words or default_words(target)
        title = linkable(title)
        return words if not title else f"[[{title}]]" if words in (title, "") else f"[[{title}|{words}]]"

    def _file(self, path: str, name: str) -> Target | None:
        near = linkable(posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) if name else path)
        return self._files.get(near) or self._files.get(f"{near}.md")

    def _find(self, path: str, target: str) -> str | None:
        # A # begins a heading, unless it is in a file's name.
        name, *headings = [target] if self._file(path, target) else target.split("#")
        note = self._file(path, name) or self._notes.get(fold(name_of(name)))
        if note is None:
            return self._headings.get((path, fold(name)))
        heading = self._headings.get((note.path, fold(headings[-1]))) if headings else None
        if not name and not target.startswith("#^"):
            return heading
        # A title that several things share, such as Secrets, would be ambiguous, so link to the note.
        return heading if heading and len(self._titles[fold(heading)]) == 1 else note.title
