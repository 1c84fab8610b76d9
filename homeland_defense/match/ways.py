"""The cells along which raiders and archers will walk, read from the field's tables. Places are (x, y)."""

from homeland_defense.content.geometry import plot_centre
from homeland_defense.content.rules import Mode
from homeland_defense.match.match import Match
from memas_core.jit.records import Table

Way = list[tuple[int, int]]


def chooses_routes(match: Match) -> bool:
    return match.level.mode == Mode.SIEGE and match.level.rules.raiders_choose == "routes"


def _walked(walks: Table[object], cell: int) -> list[int]:
    cells, lengths, onward = [int(cell)], walks["length"], walks["next"]
    while lengths.item(cells[-1]) > 0:
        cells.append(onward.item(cells[-1]))
    return cells


def route_of(match: Match, kind: int, cell: int, goal: int) -> Way:
    """From a cell to a waypoint, and then to the house."""
    field = match.state.field
    home = len(field.walks) // 2 if field.terms.wades[kind] else 0
    *out, turn = _walked(field.walks[home + goal], cell)
    return places_of(match, out + _walked(field.walks[home], turn))


def option_of(match: Match, raider: int, option: int) -> Way:
    """One of the routes that a raider last weighed, from where it then stood."""
    world = match.state.world
    body = world.raiders[raider]
    return route_of(match, body.kind, world.trails[raider, body.planned], body.goals[option])


def march_of(match: Match, start: tuple[int, int], end: tuple[int, int]) -> Way:
    """A company's way between two plots."""
    field, (x, y) = match.state.field, plot_centre(start)
    return places_of(match, _walked(field.marches[match.plots.index(end)], y * field.terms.width + x))


def places_of(match: Match, cells: list[int]) -> Way:
    width = int(match.state.field.terms.width)
    return [(cell % width, cell // width) for cell in cells]
