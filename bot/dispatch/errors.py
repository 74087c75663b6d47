"""The replies for refusals and failures."""

from collections.abc import Mapping

from bot.messages.replies import Control, File, Reply, Style
from bot.wording.text import escape_message

START = Control("start")
RETRY = Control("retry")

START_BUTTON = START.button("Start a campaign", style=Style.MAIN)


def refusal(message: str, *, start: bool = False) -> Reply:
    return Reply(escape_message(message), buttons=[START_BUTTON] if start else [])


def no_sheets_here(message: str) -> Reply:
    """A `NeedsSheet` refusal for use outside a server: it keeps only the advice that needs no campaign."""
    _, lead, advice = message.partition("With no sheet")
    return refusal(f"There are no sheets here. {lead}{advice}".strip())


def not_saved() -> Reply:
    return Reply("The bot's storage failed, so nothing was changed. Try again; if it lasts, tell the bot's host.")


def damaged() -> Reply:
    return Reply(
        "This campaign's stored data is damaged, so nothing was changed. The bot's host can bring it back from a "
        "backup. To give it up, use /campaign delete."
    )


def fault() -> Reply:
    return Reply("Something went wrong inside Veil. Check /history before you try again, and tell the bot's host.")


def with_retry(reply: Reply, draft: int) -> Reply:
    return reply.replace(
        text=f"{reply.text} What you typed is kept.", buttons=[RETRY.button("Fix it", draft, style=Style.MAIN)]
    )


def with_typed(reply: Reply, fields: Mapping[str, str]) -> Reply:
    typed = "\n\n".join(value for value in fields.values() if value)
    return reply.replace(text=f"{reply.text} What you typed is attached.", files=[File("typed.txt", typed.encode())])
