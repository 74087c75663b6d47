"""The screen's index of a case, one section at a time."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.features.notes.naming import kind_of, name_of
from bot.features.screen.pages import INDEX, Page, one_page, open_choice
from bot.features.screen.phrases import LEGEND, shown_mark
from bot.features.screen.text import WIDTH
from bot.messages.fitting import clip
from bot.messages.replies import MAX_CHOICES, Choice, Reply, menu_of
from bot.wording.text import bold, escape
from engine.action.visibility import Sight
from engine.model.beings import Being, Investigator
from engine.model.game import Game
from engine.model.scene import PastInvestigation
from engine.names import DETAIL
from engine.rules.casebook import CaseThing, case_of, investigation_of, investigations

# The sections, by the kind of thing in each. An address holds a section's index in this.
_SECTIONS = {
    "place": "Places",
    "person": "People",
    "clue": "Clues",
    "evidence": "Evidence",
    "note": "Notes",
    "ending": "Endings",
    "Entity": "Entities",
    "counter": "Counters",
    "table": "Tables",
    "ready-made": "Ready-mades",
    "Investigator": "Investigators",
}
_PAGE_SIZE = 12
_NOTHING = "Nothing is prepared. /case load brings in a whole case, and /note add writes one thing."


def _sections(game: Game, sight: Sight, investigation: int) -> dict[int, list[CaseThing]]:
    """The things in each section that is not empty, by the section's index."""
    things = {thing.id: thing for thing in case_of(game, sight, investigation)}
    if game.is_present(investigation):
        things |= {each.id: each for each in sight.records(Being) if isinstance(each, Investigator) and not each.out}
    by_kind: dict[str, list[CaseThing]] = {kind: [] for kind in _SECTIONS}
    for thing in things.values():
        by_kind[kind_of(thing)].append(thing)
    return {number: found for number, found in enumerate(by_kind.values()) if found}


def _line(thing: CaseThing) -> str:
    return f"{shown_mark(thing)} {escape(clip(name_of(thing), WIDTH - 4))}"


def _other_investigations(every: Sequence[PastInvestigation], shown: PastInvestigation, most: int) -> list[Choice]:
    """Choices for the Investigations nearest to the one shown. Any can be reached in a few picks."""
    at = every.index(shown)
    nearest = sorted(range(len(every)), key=lambda number: abs(number - at))[1 : most + 1]
    return [
        INDEX.button(every[number].title, every[number].id, 0, 0).as_choice(
            "The present Investigation" if number == len(every) - 1 else f"Investigation {number + 1}"
        )
        for number in sorted(nearest, reverse=True)
    ]


class IndexPage(Page, control=INDEX):
    """An `investigation` of 0 is the present one."""

    investigation: int = 0
    section: int = 0
    number: int = 0

    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        game, names = campaign.game, list(_SECTIONS.values())
        shown = investigation_of(game, self.investigation or game.scene.investigation)
        sections = _sections(game, sight, shown.id)
        section = self.section if self.section in sections else next(iter(sections), 0)
        things = sections.get(section, [])
        page, paging = one_page(things, self.number, INDEX, self.investigation, section, size=_PAGE_SIZE)
        others = [
            INDEX.button(names[number], self.investigation, number, 0).as_choice(f"{len(found):,}")
            for number, found in sections.items()
            if number != section
        ]
        others += _other_investigations(investigations(game), shown, MAX_CHOICES - len(others))
        marks = set(map(shown_mark, page))
        return Reply(
            f"{bold(shown.title)}{DETAIL}{names[section]}" if things else bold(shown.title),
            "\n".join(map(_line, page)) or _NOTHING,
            footer=DETAIL.join(f"{mark} {meaning}" for mark, meaning in LEGEND.items() if mark in marks),
            menus=[
                *menu_of("Go to…", [open_choice(each, sight) for each in page]),
                *menu_of("Another section…", others),
            ],
            buttons=paging,
        )
