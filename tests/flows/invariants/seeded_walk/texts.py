"""Marker words, and case files that are made of them. A marker is used once, so it can be followed anywhere."""

import re
from dataclasses import dataclass, field
from itertools import product
from string import ascii_lowercase

# The third letter of a marker says what it is.
TITLE, PASSAGE, SECRET, REMARK = "tpsr"
MARKER = re.compile(r"qz[tpsr][a-z]{3}")


def markers_in(*things):
    return set(MARKER.findall(" ".join(map(str, things)).lower()))


def of_kind(markers, *kinds):
    return {marker for marker in markers if marker[2] in kinds}


class Markers:
    def __init__(self):
        self._endings = map("".join, product(ascii_lowercase, repeat=3))

    def new(self, kind):
        return f"qz{kind}{next(self._endings)}"


# A kind's keys, and a secret line with its cues or beats.
KINDS = {
    "Place": ("", "Threat 2, and then 1d4 Fear."),
    "Person": ("", "Fear Check"),
    "Clue": ("Check: Vision 5\nStakes: 1d4 Fear", ""),
    "Evidence": ("", "Hearing 9; 2 damage"),
    "Entity": ("Dice: d8\nWeapons: Nails: medium melee\nPower: Dirge: Will Power 12; d6 Fear, Tired", ""),
    "Counter": ("Size: 6\nEvery: turn", "At 2: Threat 1"),
    "Ending": ("", ""),
    "Investigator": ("Dice: d8 d20 d6 d10 d4 d12\nFavoured: Mental\nBelief: 2", ""),
}


@dataclass
class Section:
    kind: str
    title: str
    quoted: list = field(default_factory=list)
    secret: list = field(default_factory=list)

    def __str__(self):
        keys, cues = KINDS.get(self.kind, ("", ""))
        heading = f"## {self.kind}: {self.title}" if self.kind else f"# {self.title}"
        return "\n\n".join(filter(None, [heading, keys, *(f"> {each}" for each in self.quoted), *self.secret, cues]))


class CaseFile:
    def __init__(self, markers, random, kinds=(*KINDS, "Entity")):
        self._markers, self._random = markers, random
        self.sections = [self._section(kind) for kind in ("", *kinds)]
        self.sections[1].secret.append(f"It leads to [[{self.sections[2].title}|a door]].")

    def _section(self, kind):
        new = self._markers.new
        return Section(kind, new(TITLE), [new(PASSAGE), new(PASSAGE)], [new(SECRET)])

    def edit(self):
        """About half of its things change, as an author would change them between sittings."""
        new = self._markers.new
        for section in self.sections[1:]:
            match self._random.randrange(9):
                case 0:
                    section.quoted.append(new(PASSAGE))
                case 1:
                    section.quoted[0] = new(PASSAGE)
                case 2:
                    section.secret[0] = new(SECRET)
                case 3:
                    section.title = new(TITLE)
                case 4 if self._random.random() < 0.3:
                    self.sections.remove(section)
        self.sections.append(self._section(self._random.choice(list(KINDS))))

    @property
    def upload(self):
        return "case.md", "\n\n".join(map(str, self.sections)).encode()

    def open_to_read(self, *kinds):
        """The titles and quoted passages of these kinds. The opening has the kind ""."""
        return markers_in(*([each.title, each.quoted] for each in self.sections if each.kind in kinds))
