"""Decides whether a file is a new version of a loaded case, and matches its things to the loaded ones."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from engine.model.cases import Case, Item
from engine.model.game import Game
from engine.names import fold
from engine.rules.cases.members import CaseMember, members
from engine.rules.cases.merging import digest


class CaseMatch(NamedTuple):
    """A file's earlier version. `pairs` maps the index of each matched item in the file to its member."""

    opening: CaseMember | None  # None if the case was made by command
    pairs: dict[int, CaseMember]
    candidates: Sequence[CaseMember]  # all the members that the file's items were compared with

    def has_most_of(self, case: Case) -> bool:
        """Whether at least half of the case's items were matched.

        If not, it may be another case with the same title.
        """
        return 2 * len(self.pairs) >= len(case.items)


class _Features(NamedTuple):
    """What a thing is matched by. `identity` and `container` are checksums of a kind and a title."""

    identity: int
    container: int
    item: Item


def _identity(member: CaseMember) -> int:
    """The checksum of the member's kind and title as it was loaded, ignoring any rename since."""
    digests = member.filing.digests if member.filing else {}
    return digests.get("identity") or digest(member.as_loaded.identity)


def _content(item: Item) -> tuple[Hashable, ...] | None:
    """The item's content, for comparing: its texts, rows and powers. None if it has none."""
    words = (item.thing.text, item.thing.secret, getattr(item.thing, "rows", ()), getattr(item.thing, "powers", ()))
    return words if any(words) else None


_LONG = 100  # A shorter secret, such as "Threat 2", may be the same in two different things.

# The keys by which things are matched, most reliable first. Things that share a title are told apart by their text and
# their parent. A key of None matches nothing.
_MATCH_KEYS: tuple[Callable[[_Features], object], ...] = (
    lambda each: (each.identity, each.container, each.item.thing.text),
    lambda each: (each.identity, each.container),
    lambda each: (each.identity, each.item.thing.text),
    lambda each: each.identity,
    # The same text, with a new title or another kind of note.
    lambda each: _content(each.item) and (type(each.item.thing), each.item.holder, _content(each.item)),
    lambda each: (each.item.noun, each.item.holder, each.item.thing.text) if each.item.thing.text else None,
    lambda each: (each.item.noun, each.item.holder, secret) if len(secret := each.item.thing.secret) >= _LONG else None,
    # The same title, with another kind of note.
    lambda each: (type(each.item.thing), fold(each.item.title), each.item.holder),
)


def _pair(case: Case, candidates: Sequence[CaseMember]) -> dict[int, CaseMember]:
    """Matches the file's items, by index, to members.

    An item with no certain match is left out, and so counts as new.
    """
    identities = [digest(item.identity) for item in case.items]
    new = [
        _Features(identity, 0 if item.within is None else identities[item.within], item)
        for identity, item in zip(identities, case.items, strict=True)
    ]
    by_key = {each.thing.key: _identity(each) for each in candidates}
    containers = [by_key.get(each.filing.within, 0) if each.filing else 0 for each in candidates]
    as_loaded = [_Features(_identity(each), containers[at], each.as_loaded) for at, each in enumerate(candidates)]
    in_play = [_Features(digest(e.in_play.identity), containers[at], e.in_play) for at, e in enumerate(candidates)]
    pairs: dict[int, int] = {}
    for match_key in _MATCH_KEYS:
        for old in (as_loaded, in_play):
            alike: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
            for side, (features, paired) in enumerate(((new, set(pairs)), (old, set(pairs.values())))):
                for at, each in enumerate(features):
                    if at not in paired and (key := match_key(each)) is not None:
                        alike[key][side].append(at)
            for in_file, here in alike.values():
                if match_key is _MATCH_KEYS[0] or len(in_file) == len(here) == 1:
                    pairs.update(zip(in_file, here, strict=False))
    return {at: candidates[old] for at, old in pairs.items()}


def _opens_a_file(member: CaseMember) -> bool:
    return member.is_opening or member.file == member.thing.id


def _match_with(case: Case, opening: CaseMember, found: Sequence[CaseMember]) -> CaseMatch:
    files: set[int | None] = {opening.thing.id, 0}
    if opening.is_opening:
        # An export also holds what commands made, and the files that were added.
        titles = {digest(item.identity) for item in case.items}
        files |= {None, *(each.file for each in found if _opens_a_file(each) and _identity(each) in titles)}
    candidates = [each for each in found if each.file in files and each is not opening and not each.is_opening]
    return CaseMatch(opening, _pair(case, candidates), candidates)


def _has_the_same_content(case: Case, match: CaseMatch) -> bool:
    """Whether most of the content is unchanged.

    Titles are not enough, as two cases may have rooms with the same names.
    """
    same = sum(_content(case.items[at]) == (_content(old.as_loaded) or ()) for at, old in match.pairs.items())
    if match.opening and _content(case.opening) == (_content(match.opening.as_loaded) or ()):
        return match.has_most_of(case)
    return 2 * same > max(len(case.items), sum(each.file is not None for each in match.candidates))


def find_earlier(game: Game, case: Case) -> CaseMatch | None:
    """The earlier version of this case in the present Investigation, found by its title or else by its text."""
    found, title = members(game, game.scene.investigation), digest(case.opening.identity)
    openings = [each for each in found if _opens_a_file(each)]
    # Release 2.0 filed an added case's opening as any other note.
    for each in (*reversed(openings), *(each for each in found if each.file == 0)):
        if title in (_identity(each), digest(each.in_play.identity)):
            return _match_with(case, each, found)
    if found and not any(each.is_opening for each in found) and fold(case.title) == fold(game.scene.title):
        return CaseMatch(None, _pair(case, found), found)
    matches = (_match_with(case, each, found) for each in openings)
    return next((match for match in matches if _has_the_same_content(case, match)), None)
