"""Merges a submitted form with changes made while it was open, so that it saves only what its user changed."""

import zlib
from collections.abc import Collection, Sequence

from bot.dispatch.drafts import save_draft
from bot.dispatch.visit import Visit
from bot.messages.forms import Submitted
from bot.messages.replies import Field, Form
from engine.model.fields import Keyword
from engine.model.kinds import Draft, draft


@draft("form_original")
class FormOriginal(Draft):
    """Checksums of the lines or picks that each field opened with.

    The text is not kept, as it may be someone else's.
    """

    fields: dict[Keyword, list[int]]


def _checksums(lines: Sequence[str]) -> list[int]:
    return [zlib.crc32(line.strip().encode()) for line in lines]


def _shown(field: Field) -> list[str]:
    return list(filter(None, (field.value, *field.picked))) if field.choices else field.value.strip().splitlines()


async def with_original(visit: Visit, form: Form) -> Form:
    """Saves what an editing form is about to show, and returns the form with that draft's id."""
    if not form.edits or form.original:
        return form
    original = FormOriginal({field.name: _checksums(_shown(field)) for field in form.fields})
    return form._replace(original=await save_draft(visit, original))


def _merged_lines(original: Collection[int], now: Sequence[str], typed: Sequence[str]) -> list[str]:
    """The typed lines, without those that others have removed since, and with those that they have added."""
    still_there, added_at = set(_checksums(now)), 0
    pairs = zip(typed, _checksums(typed), strict=True)
    lines = [
        line for line, checksum in pairs if not line.strip() or checksum in still_there or checksum not in original
    ]
    for at, (line, checksum) in enumerate(zip(now, _checksums(now), strict=True)):
        if line.strip() and line in lines:
            added_at = lines.index(line) + 1
        elif line.strip() and checksum not in original:
            new = ["", line] if at and not now[at - 1].strip() else [line]
            lines[added_at:added_at] = new
            added_at += len(new)
    return lines


def merged(original: FormOriginal, now: Form, typed: Submitted) -> Submitted:
    """What the user would have submitted if the form had opened with the values as they are `now`."""
    fields, picks = dict(typed.fields), dict(typed.picks)
    for field in now.fields:
        was, shown = original.fields.get(field.name), _shown(field)
        if was is None or field.name not in fields or was == _checksums(shown):
            continue
        if field.choices:
            if set(_checksums(picks.get(field.name, ()))) == set(was):
                picks[field.name], fields[field.name] = shown, next(iter(shown), "")
        elif _checksums(lines := fields[field.name].strip().splitlines()) == was:
            fields[field.name] = field.value
        elif field.long:
            fields[field.name] = "\n".join(_merged_lines(set(was), shown, lines))
    return Submitted(fields, picks, typed.uploads)
