"""The pages of a private list."""

from bot.messages.replies import Button, Control


def page_buttons(control: Control, subject: int, page: int, *, more: bool) -> list[Button]:
    newer = [control.button("Newer", subject, page - 1)] if page else []
    return [*newer, control.button("Older", subject, page + 1)] if more else newer


def paged(title: str, page: int) -> str:
    return f"{title}, newest first{f' · page {page + 1}' if page else ''}"
