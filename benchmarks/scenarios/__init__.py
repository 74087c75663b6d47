"""Every way that a user reaches the bot, each with the steps that lead up to it."""

from collections.abc import Iterator

from benchmarks.discord_objects import Json
from benchmarks.scenarios import campaigns, playing, reading, screen, sheets
from benchmarks.steps import GM, PLAY, Scenario, type_in


def _leaves(commands: list[Json], path: str = "") -> Iterator[tuple[str, list[Json]]]:
    for each in commands:
        name, options = f"{path}{each['name']}", each.get("options", [])
        yield from _leaves(options, f"{name} ") if options and options[0]["type"] == 1 else [(name, options)]


def autocompletes(commands: list[Json]) -> Iterator[Scenario]:
    """For each option, the longest list there is: with nothing typed, or else a common beginning."""
    for name, options in _leaves(commands):
        for option in (option["name"] for option in options if option.get("autocomplete")):
            others = (
                {"rule": "lethality"}
                if option == "value"
                else {"who": "Agent 1"}
                if (name, option) == ("rc", "skill")
                else {}
            )
            typed = {"topic": "what is a cri", "note": "lant"}.get(option, "")
            yield Scenario(f"/{name} {option} (autocomplete)", PLAY, [type_in(GM, name, option, typed, **others)])


def groups(commands: list[Json]) -> list[list[Scenario]]:
    """Each group gets a fresh process and a fresh copy of the campaigns."""
    return [
        screen.SCREEN,
        playing.TURNS,
        playing.PLAYING,
        playing.CALLS,
        [*reading.LOOKING, *autocompletes(commands)],
        reading.CASES,
        reading.NOTES,
        sheets.SHEETS,
        sheets.OWN_SHEETS,
        sheets.COUNTERS,
        campaigns.CAMPAIGNS,
        playing.BOARDS,
    ]


def command_names(commands: list[Json]) -> set[str]:
    return {name for name, _ in _leaves(commands)}
