"""Reads an Obsidian vault or a Notion export as one case. Its files and folders act as headings."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import takewhile

from engine.names import fold, words
from engine.parsing.cases.budget import Budget, TooMuch
from engine.parsing.cases.links import name_of
from engine.parsing.cases.outline import Outline, ThingKind
from engine.parsing.cases.reading import UNTITLED, Heading, MarkdownFile, build_outline, read_markdown_file
from engine.parsing.cases.vocabulary import PLURALS, SINGULARS

Place = tuple[str, ...]  # the parts of a path
_MAX_DEPTH = 20
_FRONT_PAGES = ("index", "home", "readme")


def _in_order(place: Place) -> list[tuple[str, str]]:
    """A natural sort key, so that Room 2 comes before Room 10, and a folder just before its notes."""
    return [(re.sub("[0-9]+", lambda digits: digits[0].zfill(9), name.casefold()), name) for name in place]


def _kind_of_folder(name: str) -> ThingKind | None:
    """The kind of thing that a folder's name gives, as in “2 NPCs (minor)”."""
    return next((PLURALS[word] for word in (fold(name_of(name)), *words(name)) if word in PLURALS), None)


def _places(paths: Collection[str], zip_name: str) -> dict[Place, str]:
    """Each note by its place. A folder's own page, which has its name or is its index, takes the folder's place."""
    places = {tuple(path.split("/")): path for path in paths}
    if max(map(len, places)) > _MAX_DEPTH + 1:
        raise TooMuch(f"{_MAX_DEPTH} folders, one inside another")
    named = {(place[:-1], fold(name_of(place[-1]))): place for place in sorted(places, reverse=True)}
    for folder in sorted({place[:end] for place in places for end in range(len(place))}, reverse=True):
        name = fold(name_of(folder[-1] if folder else zip_name))
        wanted = [(folder[:-1], name), (folder, name), *((folder, page) for page in _FRONT_PAGES)]
        if page := next((named.pop(each) for each in wanted if each in named), None):
            places[folder] = places.pop(page)
    return places


def read_vault(texts: Mapping[str, str], zip_name: str) -> Outline:
    """Reads several notes into one outline. `texts` has each note by its path."""
    budget, places, headings = Budget(), _places(texts, zip_name), list[Heading]()
    # The depth of the folder that holds everything.
    top = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*places, strict=False))))
    for place in sorted({each[:end] for each in places for end in range(top, len(each) + 1)}, key=_in_order):
        name, path = name_of(place[-1] if place else zip_name) or UNTITLED, places.get(place)
        note = read_markdown_file(path, texts[path], budget) if path else MarkdownFile(Heading(0, name, 0), [])
        is_index = name != note.top.text
        if note.repeats(note.top.text) or note.repeats(note.title) or (is_index and note.opens_with_title()):
            note.take_title()
        else:
            note.top.text = note.title or name
        inherited = next(filter(None, map(_kind_of_folder, reversed(place[top:-1]))), None)
        is_folder = not path or _kind_of_folder(name)
        note.top.kind = SINGULARS.get(fold(note.type)) or (ThingKind.NOTE if is_folder else inherited)
        headings += [replace(each, level=each.level + len(place) - top) for each in (note.top, *note.headings)]
    return build_outline(headings[0], headings[1:], budget)
