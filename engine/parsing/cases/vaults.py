"""Reads an Obsidian vault or a Notion export as one case. Its files and folders act as headings."""

import posixpath
import re
from collections.abc import Mapping

from engine.names import fold, words
from engine.parsing.cases.budget import Budget, TooMuch
from engine.parsing.cases.headings import UNTITLED, Heading, MarkdownFile, read_markdown_file
from engine.parsing.cases.links import name_of
from engine.parsing.cases.outline import Outline, Problem, ThingKind
from engine.parsing.cases.reading import build_outline
from engine.parsing.cases.vocabulary import PLURALS, SINGULARS

_MAX_DEPTH = 20
_FRONT_PAGES = ("index", "home", "readme")


def _in_order(path: str) -> list[tuple[int, str]]:
    """A natural sort key, so that Room 2 comes before Room 10."""
    parts = re.findall(r"[0-9]{1,9}|[^0-9]+", path.casefold())
    return [(int(part), "") if "0" <= part[0] <= "9" else (10**9, part) for part in parts]


def _kind_of_folder(name: str) -> ThingKind | None:
    """The kind of thing that a folder's name gives, as in “2 NPCs (minor)”."""
    return next((PLURALS[word] for word in (fold(name), *words(name)) if word in PLURALS), None)


class _Vault:
    """The notes of each folder, and the headings that are made of them."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.budget, self.problems = Budget(), list[Problem]()
        self.headings: list[Heading] = []
        self._texts = texts
        self.inside: dict[str, set[str]] = {}
        self._named = {(posixpath.dirname(path), fold(name_of(path))): path for path in sorted(texts, reverse=True)}
        for path in texts:
            if path.count("/") > _MAX_DEPTH:
                raise TooMuch(f"{_MAX_DEPTH} folders, one inside another")
            while path:
                self.inside.setdefault(posixpath.dirname(path), set()).add(path)
                path = posixpath.dirname(path)

    def take_page(self, name: str, *folders: str) -> str | None:
        """Removes and returns a folder's own page: a note with the same name inside or beside it, or an index page."""
        for wanted in (fold(name), *_FRONT_PAGES):
            for folder in folders if wanted == fold(name) else folders[:1]:
                if (path := self._named.get((folder, wanted), "")) in self.inside[folder]:
                    self.inside[folder].remove(path)
                    return path
        return None

    def read(self, path: str, name: str) -> MarkdownFile:
        note = read_markdown_file(path, self._texts[path], self.budget, self.problems)
        title = note.properties.get("title", "")
        if note.repeats(note.top.text) or note.repeats(title) or (name != note.top.text and note.opens_with_title()):
            note.take_title()
        else:
            note.top.text = title if title and "{{" not in title else name
        return note

    def add_folder(self, folder: str, level: int, kind: ThingKind | None) -> None:
        inside = sorted(self.inside[folder], key=_in_order)
        pages = {path: self.take_page(name_of(path), path, folder) for path in inside if path not in self._texts}
        for path in inside:
            if path in pages:
                self._add(pages[path], name_of(path), level, kind)
                self.add_folder(path, level + 1, _kind_of_folder(name_of(path)) or kind)
            elif path in self.inside[folder]:
                self._add(path, name_of(path), level, kind)

    def _add(self, path: str | None, name: str, level: int, kind: ThingKind | None) -> None:
        self.budget.add_heading()
        if path is None:
            self.headings.append(Heading(level, name or UNTITLED, 0, kind=ThingKind.NOTE))
            return
        note = self.read(path, name or UNTITLED)
        typed = fold(note.properties.get("type", ""))
        note.top.kind = SINGULARS.get(typed) or (ThingKind.NOTE if _kind_of_folder(name) else kind)
        for heading in (note.top, *note.headings):
            heading.level += level
            self.headings.append(heading)


def read_vault(texts: Mapping[str, str], zip_name: str) -> Outline:
    """Reads several notes into one outline. `texts` has each note by its path."""
    vault, root = _Vault(texts), posixpath.commonpath([posixpath.dirname(path) for path in texts])
    folders = [root]
    inside = sorted(vault.inside[root], key=lambda path: path in texts)
    if len(inside) == 2 and inside[0] not in texts and name_of(inside[0]) == name_of(inside[1]):
        # Notion puts a page's sub-pages in a folder beside it.
        folders.insert(0, inside[0])
    name = name_of(folders[0] or zip_name) or UNTITLED
    page = vault.take_page(name, *reversed(folders)) or vault.take_page(name_of(zip_name), root)
    note = vault.read(page, name) if page else MarkdownFile(Heading(0, name, 0), [], {})
    vault.headings += note.headings
    vault.add_folder(folders[0], 1, None)
    return build_outline(note.top, vault.headings, vault.budget, vault.problems)
