"""Which dice each action rolls."""

import pytest

from engine.action.play import Play
from engine.rules.fear import fear_check
from engine.rules.free_rolls import roll_freely
from tests.engine.table import ADA, Table


class Watched:
    """Dice that show 2, and remember which were asked for."""

    def __init__(self):
        self.asked = []

    def roll(self, sides):
        self.asked.append(sides)
        return 2


@pytest.mark.parametrize(
    "rule, arguments, dice",
    [
        (fear_check, (), [100]),
        (fear_check, (None, 1), [100]),
        (roll_freely, ("death",), [2]),
        (roll_freely, ("fear",), [12]),
    ],
)
def test_which_dice_are_rolled(rule, arguments, dice):
    watched = Watched()
    rule(Play(Table().game, ADA, watched, 99), *arguments)
    assert watched.asked == dice
