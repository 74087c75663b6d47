"""The forms that write a note, and change its pictures or its Check."""

from collections.abc import Mapping, Sequence

from bot.features.notes.pages import pages, with_piece
from bot.messages.addresses import Address, Valid
from bot.messages.replies import MAX_CHOICES, Choice, Control, Field, Form
from bot.wording.paging import pieces
from engine import limits
from engine.action.visibility import Sight
from engine.errors import Refusal
from engine.model.notes import NOTE_KINDS, Note, NoteKind, Visibility
from engine.parsing.challenges import check_text
from engine.parsing.stakes import MAX_CHARACTERS, stakes_text

ADD = Control("note-add", Valid.ALWAYS)
EDIT = Control("note-edit", Valid.ALWAYS)
EDIT_PAGE = Control("note-edit-page", Valid.ALWAYS)
PICTURE = Control("note-picture", Valid.ALWAYS)
CHECK = Control("note-check", Valid.ALWAYS)

_TITLE = Field("title", "Title", most=limits.TITLE)
_TEXT = Field("text", "Text", hint="What a reveal shows", most=limits.NOTE, long=True)
_SECRET = Field("secret", "Secret", hint="What a reveal keeps back", most=limits.NOTE, long=True)
_PICTURE = Field("picture", "Picture", upload=True)


def _menus(kind: NoteKind, visibility: Visibility) -> list[Field]:
    audiences = [Choice("The table", "table"), Choice("Overseers and me", "overseer"), Choice("Only me", "private")]
    return [
        Field("kind", "Kind", kind, choices=[Choice(each.capitalize(), each) for each in NOTE_KINDS]),
        Field("visibility", "Who sees it", visibility, choices=audiences),
    ]


def new_note(address: Address, kind: NoteKind, visibility: Visibility, *, overseer: bool) -> Form:
    """The form for a new note. A form has room for five fields, so an Overseer's has Secret instead of Picture."""
    return Form(address, "A new note", [_TITLE, _TEXT, _SECRET if overseer else _PICTURE, *_menus(kind, visibility)])


def _piece_on(note: Note, page: int, half: str, sight: Sight) -> int:
    """The index of the piece of a half to edit from this page: the one that it shows, or else the first."""
    if len(pieces(getattr(note, half))) == 1:
        return 0
    return next((each.pieces.get(half == "secret", 0) for each in pages(note, sight)[page : page + 1]), 0)


def _filled(box: Field, note: Note, page: int, sight: Sight) -> Field:
    parts, at = pieces(getattr(note, box.name)), _piece_on(note, page, box.name, sight)
    if len(parts) > 1:
        hint = "The rest is kept. To change another part, turn to its page and tap Edit."
        box = box._replace(label=f"{box.label}, part {at + 1} of {len(parts)}", hint=hint)
    return box._replace(value=parts[at].strip())


def edit(note: Note, page: int, sight: Sight) -> Form:
    boxes = [_TEXT, _SECRET] if sight.viewer.overseer or note.secret else [_TEXT]
    halves = [_filled(box, note, page, sight) for box in boxes]
    fields = [_TITLE._replace(value=note.title), *halves, *_menus(note.kind, note.visibility)]
    return Form(EDIT_PAGE.at(note.id, page) if page else EDIT.at(note.id), "Edit the note", fields, edits=True)


def whole_halves(note: Note, page: int, typed: Mapping[str, str], sight: Sight) -> dict[str, str]:
    """The full texts after the `edit` form is submitted, with each edited piece put back into its half."""
    halves = (half for half in ("text", "secret") if half in typed)
    return {half: with_piece(getattr(note, half), _piece_on(note, page, half, sight), typed[half]) for half in halves}


def check(note: Note) -> Form:
    asked = check_text(note.check) if note.check else ""
    costs = stakes_text(note.check.stakes) if note.check and note.check.stakes else ""
    fields = [
        Field("check", "Check", asked, "Like Vision 10, Hearing Hard or Fear. Empty takes it off.", most=limits.TITLE),
        Field("stakes", "What failing costs", costs, "Like 2d10 Fear, Panicked 1 round", most=MAX_CHARACTERS),
    ]
    return Form(CHECK.at(note.id), "The note's Check", fields, edits=True)


def _picture_choices(note: Note) -> list[Choice]:
    shown = [Choice(f"Picture {at}", name) for at, name in enumerate(note.pictures, 1)]
    secret = [Choice(f"Secret picture {at}", f"secret {name}") for at, name in enumerate(note.secret_pictures, 1)]
    return [*shown, *secret][:MAX_CHOICES]


def picture(note: Note) -> Form:
    halves = [Choice("Shown with the note", "shown"), Choice("Secret: kept back from a reveal", "secret")]
    fields = [
        _PICTURE._replace(label="Add a picture"),
        Field("half", "The new picture is", "shown", required=True, choices=halves, radio=True),
    ]
    if held := _picture_choices(note):
        fields.append(Field("drop", "Take off", choices=held, picks=len(held)))
    return Form(PICTURE.at(note.id), "The note's pictures", fields)


def changed_pictures(note: Note, new: Sequence[str], picks: Mapping[str, Sequence[str]]) -> dict[str, tuple[str, ...]]:
    """A note's two lists of pictures after the `picture` form is submitted."""
    dropped = picks.get("drop", ())
    shown = [name for name in note.pictures if name not in dropped]
    secret = [name for name in note.secret_pictures if f"secret {name}" not in dropped]
    if not (new or dropped):
        raise Refusal("Nothing has changed. Upload a picture, or choose one to take off.")
    half = secret if "secret" in picks.get("half", ()) else shown
    half += [name for name in new if name not in half]
    limits.at_most("pictures", half, limits.CASE_PICTURES)
    return {"pictures": tuple(shown), "secret_pictures": tuple(secret)}
