"""Points of Fear or Vitality that are given as dice."""

from engine import limits
from engine.action.play import Play
from engine.constants import Track
from engine.dice import Term, throw
from engine.model.events import PointsRolled

Points = int | tuple[Term, ...]


def roll_points(play: Play, terms: tuple[Term, ...], track: Track) -> int:
    """Rolls the points. A negative total counts as 0."""
    thrown = throw(play.dice, terms)
    if any(term.sides for term in terms):
        play.emit(PointsRolled(track, thrown))
    return max(thrown.total, 0)


def points_of(play: Play, points: Points, track: Track, top: int | None = None) -> int:
    """Rolls the points if they are dice, or checks a plain number's limits. Pass `top` when setting a track."""
    if isinstance(points, tuple):
        return roll_points(play, points, track)
    return limits.within("Points", points, *((1, limits.POINTS) if top is None else (0, top)))
