"""What an update changes, in words."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from bot.messages.fitting import clip
from bot.wording.text import bold, escape
from engine.errors import listed
from engine.model.beings import Investigator, Weapon
from engine.model.cases import Item
from engine.model.challenges import Challenge, Power
from engine.model.showings import Showable
from engine.model.tables import Row
from engine.parsing.challenges import challenge_text, power_text
from engine.rules.cases.merging import FieldChange
from engine.rules.cases.placing import Updated
from engine.rules.weapons import weapon_line

_LABELS = {
    "prepared_vitality": "Vitality",
    "start": "Count",
    "secret_pictures": "Secret pictures",
    "text": "Quoted text",
}
_CONTEXT_WORDS = 2


def _label(field: str) -> str:
    return _LABELS.get(field, field.capitalize())


def _value(value: Any) -> str:
    match value:
        case tuple():
            return "; ".join(map(_value, value))
        case dict():
            return ", ".join(f"{key} {each}" for key, each in value.items())
        case Challenge():
            return challenge_text(value)
        case Power():
            return power_text(value)
        case Weapon():
            return weapon_line(value)
        case Row():
            return value.text if value.weight == 1 else f"{value.text} (weight {value.weight})"
    return "none" if value in (None, "") else str(value)


def describe(field: str, value: Any) -> str:
    return f"{_label(field)}: {_value(value)}"


def _text_edits(before: str, after: str, most: int) -> Iterator[str]:
    """Describes each run of changed words. It compares lines first, because comparing all words is slow."""
    old_lines, new_lines = before.splitlines(), after.splitlines()
    for tag, old_from, old_to, new_from, new_to in SequenceMatcher(None, old_lines, new_lines).get_opcodes():
        old, new = (" ".join(lines).split() for lines in (old_lines[old_from:old_to], new_lines[new_from:new_to]))
        if tag == "equal" or old == new:
            continue
        start, end = (max(_same_at_the_start(old[::step], new[::step]) - _CONTEXT_WORDS, 0) for step in (1, -1))
        end = min(end, max(min(len(old), len(new)) - start - _CONTEXT_WORDS, 0))
        was, now = (f"“{clip(' '.join(words[start : len(words) - end]), most)}”" for words in (old, new))
        yield f"{was} → {now}" if old and new else f"adds {now}" if new else f"drops {was}"


def _same_at_the_start(old: list[str], new: list[str]) -> int:
    return next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))


def _list_edits(field: str, before: tuple[Any, ...], after: tuple[Any, ...], most: int) -> Iterator[str]:
    for verb, items, others in (("adds", after, before), ("drops", before, after)):
        if changed := tuple(item for item in items if item not in others):
            yield f"{verb} {len(changed) if field.endswith('pictures') else clip(_value(changed), most)}"


def _change_text(change: FieldChange, most: int) -> str:
    field, before, after, replaced = change
    if field in ("text", "secret"):
        edits = "; ".join(_text_edits(before, after, most)) or "spacing"
    elif isinstance(after, tuple):
        edits = "; ".join(_list_edits(field, before, after, most)) or "their order or number"
    elif isinstance(after, dict):
        keys = (key for key in before | after if before.get(key) != after.get(key))
        edits = ", ".join(f"{key} {before.get(key, 0)} → {after.get(key, 0)}" for key in keys)
    else:
        edits = f"{_value(before)} → {_value(after)}"
    return f"{_label(field)}: {edits}" + ("" if replaced is None else ". What was written in play is kept as a jot")


def _what_players_have(update: Updated) -> list[str]:
    """Sentences about how an update affects what players have already been shown."""
    before, after = update.before, update.after
    if isinstance(after, Investigator):
        return ["Players can read this sheet"]
    if not (isinstance(before, Showable) and isinstance(after, Showable) and after.known_to_any):
        return []
    gone = set(before.quoted().passages) - set(after.quoted().passages)
    seen = [passage for showing in after.showings() for passage in showing.passages if passage in gone]
    what = ["its text"] * any(each.text for each in seen) + ["its picture"] * any(each.picture for each in seen)
    if before.quoted().title != after.quoted().title:
        what.insert(0, "its title")
    lines = [f"Players have already seen {listed(what)}, and keep what they saw"] if what else []
    if set(after.quoted().passages) - set(before.quoted().passages):
        lines.append("They get what is new when you show it")
    return lines


def update_lines(updated: Sequence[Updated], most: int) -> list[str]:
    """A line for each updated thing. `most` limits the length of each quotation."""
    lines = []
    for update in updated:
        changes = [_change_text(change, most) for change in update.changes if change.field != "order"]
        sentences = [*(changes or ["Its passages are in a new order"]), *_what_players_have(update)]
        lines.append(
            f"- {bold(Item(update.before).title or Item(update.after).title)}. {escape('. '.join(sentences))}."
        )
    return lines
