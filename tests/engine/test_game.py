"""A game's indexes, which its copies share."""

from engine.model.counters import Counter
from engine.model.game import Game


def size_of(counter):
    return counter.size


def by_size(game):
    return {size: [each.id for each in found] for size, found in game.index(Counter, size_of).items()}


def counter(id, size):
    return Counter(id=id, name=f"Counter {id}", size=size)


def test_an_index_follows_each_change_to_its_game():
    game = Game()
    game.put(counter(1, 6))
    assert by_size(game) == {6: [1]}
    game.put(counter(2, 6))
    assert by_size(game) == {6: [1, 2]}
    game.put(counter(1, 4))
    assert by_size(game) == {4: [1], 6: [2]}
    game.drop(counter(2, 6))
    assert by_size(game) == {4: [1]}


def test_a_copys_changes_are_not_in_the_index_of_the_game_that_it_came_from():
    game = Game([counter(1, 6)])
    trial = game.copy()
    trial.put(counter(2, 6))
    assert [by_size(each) for each in (game, trial, game)] == [{6: [1]}, {6: [1, 2]}, {6: [1]}]
