"""Errors that come from outside the game's rules."""

import logging
import traceback

from engine.errors import Refusal


class HostError(Exception):
    """A problem that the host must fix. The message says how."""


class StorageError(Exception):
    """A database read or write failed. Nothing was changed."""


class Damaged(StorageError):
    """Some stored data can't be loaded. The details are in the host's log."""


class AlreadyDone(Exception):
    """An action with this id has already been committed."""


class NoCampaign(Refusal):
    """No campaign applies in this channel."""

    def __init__(self) -> None:
        super().__init__("There is no campaign here yet. Start one, and you will be its Overseer.")


class NoServer(Refusal):
    """There can be no campaign here: it is a direct message, or a server that has not added the bot."""

    def __init__(self) -> None:
        super().__init__("That needs a campaign, on a server that has added Veil. /help shows what works here.")


def log_fault(log: logging.Logger, doing: str, error: BaseException) -> None:
    """Logs an error's type and stack frames. Its message is left out, because it may hold a note or a token."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s failed with %s\n%s", doing, type(error).__name__, frames)
