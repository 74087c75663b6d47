"""Rule 5: an undo takes back what it names, and nothing else.

The walk notes which fields each deed changed, by comparing the game on either side of it.
"""

from bot.messages.addresses import picked_id
from engine.action.entry import ActionKind

ITSELF = "the record itself"
# When an undo moves an amount, what later play worked out from it is worked out again.
FOLLOWING = {"fear": ("effects", "fear_entered"), "vitality": ("effects", "vitality_entered"), "count": ("recounted",)}


def _differences(deed):
    """By key and field, the value before and after."""
    found = {}
    for was, now in deed.changed:
        if was and now:
            pairs = ((name, old, getattr(now, name)) for name, old in vars(was).items())
            found |= {(was.key, name): (old, new) for name, old, new in pairs if old != new}
        else:
            found[(was or now).key, ITSELF] = was, now
    return found


class Undoing:
    """`undone` has the deeds that no longer stand."""

    def __init__(self):
        self.undone, self._deeds, self._entries = set(), [], {}
        self._forgotten = set()  # the entries whose author has since used /forget, and which are now nobody's

    def check(self, deed):
        if deed.undo:
            target = self._target(deed)
            self._check_which(deed, target)
            self._check_fields(deed, target)
        if deed.is_erasure and not deed.refused:
            self._forgotten |= {id for id, entry in self._entries.items() if entry.author == deed.user}
        for entry in deed.entries:
            self._entries[entry.id] = entry
            self.undone.difference_update(entry.restored)
            self.undone.update(entry.undone)
        if deed.entries or deed.changed:
            self._deeds.append((deed, _differences(deed)))

    def _target(self, deed):
        """The action that the user meant."""
        if deed.control:
            return deed.control.numbers[0]
        if "action" in deed.given:
            return picked_id(deed.given["action"])
        # One that was redone counts as of its redo.
        ids = (id for entry in reversed(self._entries.values()) for id in sorted([entry.id, *entry.restored])[::-1])
        entries = (self._entries[id] for id in ids if id in self._entries and id not in self.undone)
        standing = (each for each in entries if not each.is_undo_or_redo)
        for each in standing:
            is_own = each.author == deed.user and each.id not in self._forgotten
            if is_own or (deed.is_overseer and each.kind is not ActionKind.NOTE):
                return each.id
        return None

    def _check_which(self, deed, target):
        if target not in self._entries:
            return  # It is from before the walk began.
        going = set(deed.undo.undone)
        assert target in going, f"Rule 5: it was to take back {target}, and took {going}"
        others = going - {target, *self._entries[target].restored}
        agreed = deed.control and others.intersection(deed.control.numbers)
        assert agreed or not others, f"Rule 5: it took {others} too, without asking"

    def _check_fields(self, deed, target):
        going, named = set(deed.undo.undone), {*deed.undo.undone, *deed.undo.restored}
        first = next((at for at, (each, _) in enumerate(self._deeds) if each.id in named), None)
        if first is None or not named <= {each.id for each, _ in self._deeds}:
            return
        since, changed = self._deeds[first:], _differences(deed)
        theirs = {place for each, fields in since if each.id in named for place in fields}
        theirs |= {(key, other) for key, name in theirs for other in FOLLOWING.get(name, ())}
        extra = {(key, name) for key, name in changed.keys() - theirs if (key, ITSELF) not in theirs}
        assert not extra, f"Rule 5: it also changed { {place: changed[place] for place in extra} }"
        if deed.undo.restored or any(each.undo for each, _ in since if each.id in going):
            since = [(each, fields) for each, fields in since if each.id >= target]
        touched = {key for each, fields in since if each.id not in going for key, _ in fields}
        wanted = {}
        for each, fields in reversed(since):
            wanted |= {place: old for place, (old, _) in fields.items() if each.id in going and place[0] not in touched}
        for (key, name), old in wanted.items():
            record = deed.after.get(key)
            if name == ITSELF:
                assert (record is None) == (old is None), f"Rule 5: {key} is not as it was"
            elif record:
                assert getattr(record, name) == old, f"Rule 5: {name} of {key} is {getattr(record, name)}, not {old}"
