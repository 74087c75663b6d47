"""Who a command means, and whether its user may act for them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from engine.action.visibility import Sight, Viewer
from engine.errors import NeedsSheet, NobodyToName, Refusal, quoted
from engine.model.beings import Being, Entity, Investigator
from engine.model.game import Game
from engine.names import Names, fold, is_party, split_list, words

# A name, a player's mention, a being's id (from a button), or None for the user's own.
Who = str | int | None
# Names separated by commas, which may include "party"; or a list of ids.
Several = str | Sequence[int]

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
_AND = re.compile(r"(?<!\S)(?:and|&)(?!\S)", re.IGNORECASE)
_LEAVING_OUT = re.compile(r"[\s,;](?:[-−–—]|(?:but|except|not|without|minus)\s)", re.IGNORECASE)


def being_names(beings: list[Being], kind: str = "Investigator or Entity") -> Names[Being]:
    return Names(kind, {being.name: being for being in beings}, hint="Pick a name from the suggestions.")


def mentioned(who: str | int) -> int | None:
    mention = _MENTION.fullmatch(who.strip()) if isinstance(who, str) else None
    return int(mention[1]) if mention else None


def find(game: Game, viewer: Viewer, who: Who) -> Being:
    """The being that `who` means, among those that the viewer can see. A hidden one is refused like a missing one."""
    if who is None:
        return _own(game, viewer)
    visible = Sight(game, viewer).beings()
    if isinstance(who, int):
        if being := next((being for being in visible if being.id == who), None):
            return being
        raise Refusal("They are no longer in this campaign.")
    if (player := mentioned(who)) is not None:
        if current := game.current(player):
            return current
        raise Refusal("That player has no Investigator in play. Name one instead.")
    if not visible:
        raise NobodyToName("Nobody has a sheet here. Leave the who option out.")
    names = being_names(visible)
    if names.exact(who) is None:
        if is_party(who):
            raise Refusal("That takes one name, not the whole party. Pick one from the suggestions.")
        if fold(who) in ("me", "myself") and (own := game.current(viewer.user)):
            if others := [name for name in names.beginning_with(who) if name != own.name]:
                raise Refusal(f"{quoted(who)} could be {own.name} or {others[0]}. Type the name.")
            return own
        if "unseen" in words(who) and not viewer.overseer and not names.beginning_with(who):
            raise Refusal("You can't name what you can't see. Say what you try, and ask the Overseer to roll it.")
    return names.find(who)


def _own(game: Game, viewer: Viewer) -> Being:
    """The being meant when none is named: the user's Investigator or, for an Overseer, the Entity whose go it is."""
    acting = game.scene.acting
    if viewer.overseer and acting is not None and isinstance(game.beings[acting], Entity):
        return game.beings[acting]
    if current := game.current(viewer.user):
        return current
    if viewer.overseer:
        raise NeedsSheet("Name the Investigator or Entity with the who option.")
    if game.has_waiting(viewer.user):
        raise Refusal("Your Investigator is benched or retired. Use /investigator return, or /investigator create.")
    raise NeedsSheet("You have no Investigator here. Make one with /investigator create.")


@contextmanager
def or_without_a_sheet(advice: Callable[[], str]) -> Iterator[None]:
    """Adds `advice` on rolling from a paper sheet to any refusal that is caused by a missing sheet."""
    try:
        yield
    except (NeedsSheet, NobodyToName) as error:
        raise type(error)(f"{error} With no sheet, {how}." if (how := advice()) else str(error)) from None


def controls(viewer: Viewer, being: Being) -> bool:
    return viewer.overseer or (isinstance(being, Investigator) and being.player == viewer.user)


def controlled(game: Game, viewer: Viewer, who: Who) -> Being:
    """The being that `who` means. Refuses unless the viewer may act for it."""
    return require_control(viewer, find(game, viewer, who))


def require_control(viewer: Viewer, being: Being) -> Being:
    if not controls(viewer, being):
        raise Refusal(f"{being.name} is not yours. Players act for their own Investigators, and Overseers for anyone.")
    return being


def means_party(game: Game, viewer: Viewer, who: Several | int) -> bool:
    """Whether `who` is a word for the whole party, and is not also a being's exact name."""
    return isinstance(who, str) and is_party(who) and not being_names(Sight(game, viewer).beings()).exact(who)


def _each_name(game: Game, viewer: Viewer, who: str) -> Iterable[str]:
    """Splits a list of names. "And" is a separator unless it is part of a name."""
    cut = _LEAVING_OUT.search(who)
    if cut and is_party(who[: cut.start()]) and not being_names(Sight(game, viewer).beings()).beginning_with(who):
        raise Refusal("I can't leave someone out of the party. Name those whom it is for, with commas between.")
    for item in dict.fromkeys(split_list(_MENTION.sub(r",\g<0>,", who) if "<" in who else who)):
        if not _AND.search(item):
            yield item
            continue
        known, parts = being_names(Sight(game, viewer).beings()), split_list(_AND.sub(",", item))
        yield from [item] if (known.beginning_with(item) if parts else known.exact(item)) else parts


def several(game: Game, viewer: Viewer, who: Several, *, conscious: bool = False) -> list[Being]:
    """The beings in a list of names and mentions. "party" means all in play here, or only the `conscious` ones."""
    found: dict[int, Being] = {}
    names: Iterable[str | int] = _each_name(game, viewer, who) if isinstance(who, str) else who
    for name in names:
        if means_party(game, viewer, name):
            found |= {member.id: member for member in game.party_at(viewer.channel) if member.can_act or not conscious}
        else:
            being = find(game, viewer, name)
            found[being.id] = being
    if not found:
        require_someone_here(game, viewer)
        state = "conscious and in play" if conscious else "in play"
        raise Refusal(f"That names nobody who is {state}. See /investigator list, or give a name.")
    return list(found.values())


def require_someone_here(game: Game, viewer: Viewer) -> None:
    if game.party() and not game.party_at(viewer.channel):
        raise Refusal("The party is split, and nobody in play is here. Go where they are, or end that with /split.")


def present(being: Being) -> Being:
    """Returns the being, or refuses if it is dead, retired, defeated or a ready-made."""
    if being.out:
        raise Refusal(f"{being.name} is {being.out}. {_WAY_BACK[being.out]}")
    return being


def investigator(being: Being) -> Investigator:
    """Returns the being, or refuses if it is an Entity."""
    if not isinstance(being, Investigator):
        raise Refusal(f"{being.name} is an Entity, and this is for Investigators only. Name one.")
    return being


def living(being: Being) -> Investigator:
    """Returns the being, or refuses unless it is an Investigator who is in play or benched."""
    return investigator(present(being))


def playing(being: Being) -> Investigator:
    """Returns the being, or refuses unless it is an Investigator in play."""
    if not (found := living(being)).in_play:
        raise Refusal(f"{being.name} is benched. Bring them back first, with /investigator return.")
    return found


def entity(game: Game, viewer: Viewer, who: str | int) -> Entity:
    if isinstance(who, str):
        being = being_names([b for b in Sight(game, viewer).beings() if isinstance(b, Entity)], "Entity").find(who)
    else:
        being = find(game, viewer, who)
    if not isinstance(being, Entity):
        raise Refusal(f"{being.name} is an Investigator, and this is for Entities only.")
    return being


_WAY_BACK = {
    "dead": "Only an Overseer's /undo or /vitality set brings them back. /investigator create makes another.",
    "retired": "Bring them back with /investigator return.",
    "a ready-made": "A player can take them with Take a ready-made.",
    "defeated": "An Overseer can restore it with /vitality heal.",
}
