"""Time, intruders, gold, speed and the opponent: always in view."""

import math

from homeland_defense.ui import sprites
from homeland_defense.ui.kit import Action, Box, Face, Ui, text_width, theme
from homeland_defense.ui.match.session import SPEEDS, Session
from homeland_defense.ui.words import WORDS, clock

# Widths of the sections on each side of the intruders' bar, which takes the rest.
TITLE, TIME, GOLD, SPEED, OPPONENT, MENU = 196, 128, 116, 182, 226, 44


def compose(
    ui: Ui, bar: Box, session: Session, opponent: str, emblem: str, alarm: float, menu: Action
) -> None:
    match, middle = session.match, bar.center_y
    rest = bar.width - (TITLE + TIME + GOLD + SPEED + OPPONENT + MENU)
    ui.panel(bar)
    edges = [bar.x]
    for width in (TITLE, TIME, rest, GOLD, SPEED):
        edges.append(edges[-1] + width)
        ui.rule(edges[-1], bar.y + 11, 1, bar.height - 22)
    title, time, intruders, gold, speed, enemy = (edge + 15 for edge in edges)

    ui.image(sprites.texture("emblem/game"), Box.around(title + 10, middle, 30, 30))
    ui.text(match.level.title, title + 31, middle, 19, face=Face.SERIF, max_width=TITLE - 54)

    ui.icon("clock", time + 11, middle, 22)
    ui.caption(
        "Held for" if match.level.endless else WORDS[match.level.mode].deadline, time + 31, middle - 12
    )
    ui.text(
        clock(int(match.seconds) if match.level.endless else math.ceil(match.seconds_left)),
        time + 30,
        middle + 8,
        21,
        face=Face.HEAVY,
    )

    _intruders(ui, Box(intruders, middle + 4, rest - 30, 11), session, round(alarm, 1))

    ui.coin(gold + 10, middle, 10.5)
    ui.caption("Gold", gold + 30, middle - 12)
    ui.text(str(match.gold), gold + 29, middle + 8, 21, theme.AMBER, Face.HEAVY)

    ui.button(
        "Pause",
        Box(speed - 3, middle - 15, 34, 30),
        session.toggle_pause,
        "primary" if session.paused or session.held else "plain",
        text="",
        icon="play" if session.paused else "pause",
        size=13,
    )
    speeds = Box(speed + 37, middle - 15, 118, 30)
    if session.held:
        ui.text("The lesson waits", *speeds.center, 14, theme.AMBER, Face.BOLD, "center")
    else:
        ui.segmented(speeds, [f"{n}x" for n in SPEEDS], SPEEDS.index(session.speed), session.set_speed, 13)

    ui.image(sprites.texture(emblem), Box.around(enemy + 11, middle, 30, 30))
    ui.caption("Opponent", enemy + 33, middle - 12)
    size = 16 if text_width(opponent, 16, Face.HEAVY) <= OPPONENT - 50 else 13
    ui.text(opponent, enemy + 32, middle + 8, size, face=Face.HEAVY, max_width=OPPONENT - 50)
    ui.button("Menu", Box(bar.right - 42, middle - 15, 32, 30), menu, text="", icon="menu", size=14)


def _intruders(ui: Ui, bar: Box, session: Session, alarm: float) -> None:
    level, count = session.match.level, session.match.intruders
    end = ui.caption(WORDS[session.match.level.mode].losses, bar.x, bar.y - 12)
    if not level.endless:
        ui.stars(end + 30, bar.y - 13, 13, level.stars_for(count))
    limit = f" / {level.intruders}"
    ui.text(limit, bar.right, bar.y - 12, 13, theme.MUTED, Face.BOLD, "right")
    ink = theme.mix(theme.TEXT, theme.ROSE, alarm)
    ui.text(
        str(count), bar.right - text_width(limit, 13, Face.BOLD), bar.y - 14, 18, ink, Face.HEAVY, "right"
    )
    ui.bar(bar, count / level.intruders, theme.mix(theme.CRIMSON, theme.WHITE, alarm / 2), ticks=10)
    for percent in () if level.endless else level.stars:  # a star is lost at each of these
        ui.icon("star", bar.x + bar.width * percent / 100, bar.center_y, 11, theme.MUTED)
