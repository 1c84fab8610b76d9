"""What each happening looks like. A kill is a burst and a fall; a glancing hit is a spark and a ricochet."""

import math
from random import Random

from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.ui.field import looks
from homeland_defense.ui.field.batch import GROUND, SKY, WHITE, Tint, tint
from homeland_defense.ui.field.painter import (
    AMBER,
    CRIMSON,
    DEEP_VIOLET,
    DUST,
    FLAME,
    PALE_AMBER,
    PALE_TEAL,
    Painter,
)
from homeland_defense.ui.field.particles import AMONG_PIECES, Particles, Vector
from homeland_defense.ui.field.raiders import Raiders
from homeland_defense.ui.field.villagers import SIZE, Villagers
from homeland_defense.ui.sprites import FALL_FRAMES

FALL_SECONDS = 0.09  # a frame
SPLINTER = tint("#EBCF9C")
SMOKE = tint("#3A3A40")
CHIMNEY = (-0.485, -0.3, 1.56)
FIRES = (
    (0.35, 0.02, 1.05),
    (-0.2, 0.5, 0.95),
    (0.68, -0.75, 1.2),
    (-0.55, 0.0, 1.1),
)  # from the house's centre


class Effects:
    def __init__(self, raiders: Raiders, villagers: Villagers, home: tuple[float, float]) -> None:
        self._raiders, self._villagers, self._home = raiders, villagers, home
        self._dice = Random(0)  # the rules' own stream is never touched
        self.clear()

    def clear(self) -> None:
        self.battle = Particles()  # stops with the match
        self.works = Particles()  # answers the player's orders, even while paused
        self._next_smoke = 0.0

    def advance(self, played: float, real: float, damage: int, calm: bool) -> None:
        self.battle.calm = self.works.calm = calm
        if self.battle.clock >= self._next_smoke:
            self._next_smoke = self.battle.clock + 0.28
            self._smoke(damage)
        self.battle.advance(played)
        self.works.advance(real)

    def draw(self, painter: Painter, damage: int) -> None:
        for index, (east, south, z) in enumerate(self._fires(damage)):
            x, y = self._home[0] + east, self._home[1] + south
            flicker = math.sin(self.battle.clock * 13 + index * 2) * math.sin(self.battle.clock * 7.3 + index)
            flicker *= not self.battle.calm
            painter.stand("mark/glow", x, y, z, 0.42, AMBER, 0.4 + 0.12 * flicker, SKY - 2)
            for side, size in ((-0.07, 0.11 - 0.02 * flicker), (0.02, 0.17 + 0.03 * flicker)):
                painter.stand("mark/flame", x + side, y - side, z + size, size, depth=SKY - 2)
        self.battle.draw(painter)
        self.works.draw(painter)

    def kill(self, raider: int, weapon: Weapon) -> None:
        x, y = self._raiders.place(raider)
        family, way, size = self._figure(raider)
        for frame in range(FALL_FRAMES):
            lying = frame == FALL_FRAMES - 1
            self.battle.emit(
                f"{family}/fall-{way}-{frame}",
                (x, y, 0),
                1.8 if lying else FALL_SECONDS,
                (size, size),
                (0.85, 0.8, 0.82) if lying else WHITE,
                delay=frame * FALL_SECONDS,
                fade=0.5 * lying,
                layer=AMONG_PIECES,
            )
        self._impact(x, y, weapon)
        self.battle.emit("mark/burst", (x, y, 0.32), 0.26, (0.16, 0.36), CRIMSON)
        self.battle.emit("mark/burst", (x, y, 0.32), 0.2, (0.08, 0.22))
        self.battle.emit(
            "icon/coin", (x, y, 0.4), 0.7, (0.04, 0.085), velocity=(0, 0, 1.9), gravity=3, delay=0.15
        )

    def glance(self, raider: int, weapon: Weapon) -> None:
        x, y = self._raiders.place(raider)
        self._impact(x, y, weapon)
        self.battle.emit("mark/spark", (x, y, 0.36), 0.22, (0.08, 0.2), spin=4)
        look, bounce = looks.of_tower(weapon), self._outwards(0.9, 1.9)
        if look.missile in (looks.ARROWS, looks.STONES):
            self.battle.emit(
                look.shot, (x, y, 0.36), 0.6, (0.85, 0.75), velocity=bounce, gravity=8, spin=15, fade=0.3
            )

    def alarm(self, raider: int) -> None:
        """It cries out, and the cry spreads."""
        x, y = self._raiders.place(raider)
        self.battle.emit("sign/alarm", (x, y, self._raiders.height(raider) + 0.3), 1.4, (0.2, 0.4), fade=0.2)
        for delay in (0, 0.18):
            self.battle.emit(
                "mark/ring", (x, y, 0), 0.9, (0.3, 2.2), DUST, alpha=0.7, delay=delay, layer=GROUND
            )

    def hear_alarm(self, raider: int) -> None:
        place = (*self._raiders.place(raider), self._raiders.height(raider) + 0.2)
        self.battle.emit("sign/alarm", place, 1.0, (0.12, 0.22), fade=0.3)

    def shield(self, bearer: int, raider: int, weapon: Weapon) -> None:
        """A shield stops a shot that was meant for a comrade."""
        self.glance(bearer, weapon)
        self.battle.emit("mark/ring", (*self._raiders.place(bearer), 0), 0.45, (0.25, 0.8), layer=GROUND)
        self.battle.emit("mark/ring", (*self._raiders.place(raider), 0.3), 0.35, (0.36, 0.3), alpha=0.8)

    def dispel_fear(self, x: float, y: float) -> None:
        self.battle.emit("sign/fear-empty", (x, y, 0.3), 1.6, (0.2, 0.26), fade=0.4)
        self.battle.emit("mark/ring", (x, y, 0), 0.7, (0.8, 0.1), DEEP_VIOLET, layer=GROUND)

    def lose_captain(self, raider: int) -> None:
        """Its banner topples. Call this as well as `kill`."""
        place, size = (*self._raiders.place(raider), 0), self._raiders.size
        self.battle.emit("banner/captain-0", place, 1.1, (size, size), spin=-1.4, fade=0.4)
        self.battle.emit("mark/ring", place, 0.9, (0.3, 1.2), DEEP_VIOLET, alpha=0.6, layer=GROUND)

    def chop(self, x: float, y: float) -> None:
        for _ in range(4):
            velocity = self._outwards(0.7, 1.8)
            self.battle.emit(
                "mark/pointer",
                (x, y, 0.35),
                0.5,
                (0.06, 0.04),
                SPLINTER,
                velocity=velocity,
                gravity=8,
                spin=12,
            )

    def break_palisade(self, x: float, y: float) -> None:
        self.battle.emit("mark/ring", (x, y, 0), 0.5, (0.4, 1.0), DUST, layer=GROUND)
        self._scatter(self.battle, (x, y, 0.1), 10, DUST, 1.2)
        for spin in range(-9, 10, 2):
            velocity = self._outwards(self._dice.uniform(0.4, 1.1), 2.4)
            self.battle.emit(
                "palisade/log", (x, y, 0.3), 0.85, (1.1, 1), velocity=velocity, gravity=7, spin=spin, fade=0.3
            )

    def spring_trap(self, x: float, y: float) -> None:
        self.battle.emit("mark/spark", (x, y, 0.4), 0.3, (0.12, 0.4))
        self._scatter(self.battle, (x, y, 0.05), 6, DUST)

    def enter(self, raider: int) -> None:
        (x, y), (home_x, home_y) = self._raiders.place(raider), self._home
        self._vanish(raider, ((home_x - x) * 0.9, (home_y - y) * 0.9, 0))
        self.battle.emit("mark/ring", (home_x, home_y, 0), 0.6, (0.8, 1.45), CRIMSON, alpha=0.6, layer=GROUND)
        self._scatter(self.battle, (x, y, 0.3), 3, DUST)

    def give_up(self, raider: int) -> None:
        self._vanish(raider, (0, 0, 0))

    def carry_off(self, villager: int, raider: int) -> None:
        """`raider` is -1 for one who is lost at nightfall."""
        x, y = self._villagers.place(villager)
        away = 1.6 / max(1.0, math.dist((x, y), self._home))
        velocity = (x - self._home[0]) * away, (y - self._home[1]) * away, 0
        self._fade(self._villagers.sprite(villager), (x, y, 0.2), SIZE, velocity, 0.9)
        if raider >= 0:
            self._vanish(raider, velocity, 0.9)
        self.battle.emit("mark/ring", (x, y, 0), 0.7, (0.2, 0.9), CRIMSON, layer=GROUND)
        self._scatter(self.battle, (x, y, 0.2), 6, DUST)

    def welcome(self, villager: int) -> None:
        (x, y), (home_x, home_y) = self._villagers.place(villager), self._home
        self._fade(self._villagers.sprite(villager), (x, y, 0), SIZE, (home_x - x, home_y - y, 0), 0.4)
        self.sparkle(x, y)

    def beckon(self, x: float, y: float) -> None:
        self.works.emit("mark/ring", (x, y, 0), 0.45, (0.8, 0.15), PALE_TEAL, layer=GROUND)

    def raise_dust(self, x: float, y: float) -> None:
        self.works.emit("mark/ring", (x, y, 0), 0.4, (0.3, 0.7), DUST, layer=GROUND)
        self._scatter(self.works, (x, y, 0.1), 9, DUST, 1.1)

    def sparkle(self, x: float, y: float) -> None:
        self.works.emit("mark/ring", (x, y, 0), 0.5, (0.3, 0.85), PALE_TEAL, layer=GROUND)
        for index in range(7):
            velocity = self._outwards(0.6, 1.3)
            self.works.emit(
                "mark/spark", (x, y, 0.5), 0.6, (0.11, 0.04), velocity=velocity, delay=index * 0.03
            )

    def refund(self, x: float, y: float) -> None:
        self.raise_dust(x, y)
        for _ in range(6):
            self.works.emit(
                "icon/coin", (x, y, 0.4), 0.75, (0.09, 0.09), velocity=self._outwards(0.6, 2.6), gravity=7
            )

    def collapse(self) -> None:
        for _ in range(14):
            place = (*self._home, self._dice.uniform(0.2, 1.3))
            self.works.emit("mark/glow", place, 1.6, (0.5, 1.2), DUST, velocity=self._outwards(0.9, 0.2))

    def celebrate(self) -> None:
        for index in range(48):
            colour, velocity = (
                (AMBER, PALE_TEAL, WHITE)[index % 3],
                self._outwards(self._dice.uniform(0.4, 1.9), 3),
            )
            place = (*self._home, 1.5)
            self.works.emit(
                "mark/spark",
                place,
                1.4,
                (0.16, 0.07),
                colour,
                velocity=velocity,
                gravity=4,
                spin=5,
                delay=index / 60,
            )

    def _figure(self, raider: int) -> tuple[str, int, float]:
        return self._raiders.look(raider), self._raiders.facing[raider], self._raiders.size

    def _vanish(self, raider: int, velocity: Vector, seconds: float = 0.35) -> None:
        family, way, size = self._figure(raider)
        self._fade(f"{family}/walk-{way}-0", (*self._raiders.place(raider), 0), size, velocity, seconds)

    def _fade(self, sprite: str, place: Vector, size: float, velocity: Vector, seconds: float) -> None:
        self.battle.emit(sprite, place, seconds, (size, size), velocity=velocity, fade=1, layer=AMONG_PIECES)

    def _impact(self, x: float, y: float, weapon: Weapon) -> None:
        look = looks.of_tower(weapon)
        reach = weapon.arms.blast / CELLS_PER_PLOT if weapon.arms.victims > 1 else 0.34
        if look.missile is looks.STONES:
            self.battle.emit("mark/ring", (x, y, 0), 0.4, (0.12, reach), PALE_AMBER, layer=GROUND)
            self._scatter(self.battle, (x, y, 0.05), 4, DUST)
        elif look.missile is looks.FIRE:
            self.battle.emit(
                "mark/glow", (x, y, 0), 2.0, (reach, 1.4 * reach), SMOKE, alpha=0.7, layer=GROUND
            )
            self.battle.emit("mark/glow", (x, y, 0.2), 0.5, (0.3, 0.7), FLAME, alpha=0.8)
            for index in range(3 + look.volley):
                east, south, _ = self._outwards(0.65 * reach, 0)
                place = x + east, y + south, 0.14
                self.battle.emit("mark/flame", place, 0.8, (0.2, 0.08), delay=0.04 * index, fade=0.3)
        elif look.missile is looks.BEES:
            for _ in range(look.volley):
                east, south, up = self._outwards(0.7, 0.4)
                place = x - 0.3 * east, y - 0.3 * south, self._dice.uniform(0.2, 0.55)
                self.battle.emit(
                    look.shot, place, 0.7, (1, 0.8), velocity=(east, south, up), spin=7, fade=0.3
                )

    def _scatter(
        self, particles: Particles, place: Vector, count: int, colour: Tint, speed: float = 0.7
    ) -> None:
        for _ in range(count):
            particles.emit(
                "mark/dot", place, 0.5, (0.04, 0.12), colour, alpha=0.7, velocity=self._outwards(speed, 0.3)
            )

    def _outwards(self, speed: float, up: float) -> Vector:
        angle = self._dice.uniform(0, math.tau)
        return speed * math.cos(angle), speed * math.sin(angle), up * self._dice.uniform(0.8, 1.2)

    @staticmethod
    def _fires(damage: int) -> tuple[Vector, ...]:
        return FIRES[: (0, 0, 1, 3, 4)[damage]]

    def _smoke(self, damage: int) -> None:
        sources = [(fire, SMOKE, 0.3) for fire in self._fires(damage)] or [(CHIMNEY, WHITE, 0.2)]
        for (east, south, z), colour, size in sources:
            place, drift = (
                (self._home[0] + east, self._home[1] + south, z + 0.1),
                self._dice.uniform(0.03, 0.12),
            )
            self.battle.emit(
                "mark/glow",
                place,
                1.9,
                (0.07, size),
                colour,
                alpha=0.6,
                velocity=(drift, -drift, 0.38),
                fade=0.9,
            )
