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

Node = tuple[str, ...]  # a file or a folder, as the parts of its path
_MAX_DEPTH = 20
_FRONT_PAGES = ("index", "home", "readme")


def _in_order(node: Node) -> list[tuple[str, str]]:
    """A natural sort key, so that Room 2 comes before Room 10, and a folder just before its notes."""
    return [(re.sub("[0-9]+", lambda digits: digits[0].zfill(9), name.casefold()), name) for name in node]


def _kind_of_folder(name: str) -> ThingKind | None:
    """The kind of thing that a folder's name gives, as in “2 NPCs (minor)”."""
    return next((PLURALS[word] for word in (fold(name_of(name)), *words(name)) if word in PLURALS), None)


def _nodes(paths: Collection[str], zip_name: str) -> dict[Node, str]:
    """Each note's path by its node. A folder's own page, which has its name or is its index, gets the folder's node."""
    nodes = {tuple(path.split("/")): path for path in paths}
    if max(map(len, nodes)) > _MAX_DEPTH + 1:
        raise TooMuch(f"{_MAX_DEPTH} folders, one inside another")
    named = {(node[:-1], fold(name_of(node[-1]))): node for node in sorted(nodes, reverse=True)}
    for folder in sorted({node[:end] for node in nodes for end in range(len(node))}, reverse=True):
        name = fold(name_of(folder[-1] if folder else zip_name))
        wanted = [(folder[:-1], name), (folder, name), *((folder, page) for page in _FRONT_PAGES)]
        if page := next((named.pop(each) for each in wanted if each in named), None):
            nodes[folder] = nodes.pop(page)
    return nodes


def read_vault(texts: Mapping[str, str], zip_name: str) -> Outline:
    """Reads several notes into one outline. `texts` has each note by its path."""
    budget, nodes, headings = Budget(), _nodes(texts, zip_name), list[Heading]()
    # The depth of the folder that holds everything.
    top = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*nodes, strict=False))))
    for node in sorted({each[:end] for each in nodes for end in range(top, len(each) + 1)}, key=_in_order):
        name, path = name_of(node[-1] if node else zip_name) or UNTITLED, nodes.get(node)
        note = read_markdown_file(path, texts[path], budget) if path else MarkdownFile(Heading(0, name, 0), [])
        is_index = name != note.top.text
        if note.repeats(note.top.text) or note.repeats(note.title) or (is_index and note.opens_with_title()):
            note.take_title()
        else:
            note.top.text = note.title or name
        inherited = next(filter(None, map(_kind_of_folder, reversed(node[top:-1]))), None)
        is_folder = not path or _kind_of_folder(name)
        note.top.kind = SINGULARS.get(fold(note.type)) or (ThingKind.NOTE if is_folder else inherited)
        headings += [replace(each, level=each.level + len(node) - top) for each in (note.top, *note.headings)]
    return build_outline(headings[0], headings[1:], budget)
