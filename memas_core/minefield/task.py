"""The minefield's parameters, and the published set-ups."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from memas_core.config import Choice


class Armour(Choice):
    THIN = 0  # any mine destroys it
    THICK = 1  # only a heavy mine does
    THIRD = 2  # any mine does, from as far as that mine's reach


class Fate(Choice):
    DRIVING = 0
    ARRIVED = 1
    MINED = 2
    COLLIDED = 3
    TIMED_OUT = 4


class Reward(Choice):
    """What a step on the way earns. Arriving earns 1 and being destroyed 0 under both."""

    PROGRESS = 0  # by how directly it led to the target
    PAPER = 1  # 1/r' - 1/r, scaled from [-1, 1] to [0, 1]; a time-out is a failure, and earns 0


class Task(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    size: int = Field(16, ge=3, le=256, description="cells along each side")
    steps: int = Field(30, ge=1, le=10_000, description="the most that a tank may take")
    heavy_mines: int = Field(10, ge=0)
    light_mines: int = Field(0, ge=0)
    heavy_reach: int = Field(1, ge=0, le=8, description="how far a heavy mine harms the third kind of armour")
    light_reach: int = Field(0, ge=0, le=8, description="how far a light mine does")
    thin: int = Field(1, ge=0, le=1000, description="tanks with thin armour")
    thick: int = Field(0, ge=0, le=1000, description="tanks with thick armour")
    third: int = Field(0, ge=0, le=1000, description="tanks with the third kind")
    collisions: bool = Field(True, description="whether tanks that meet destroy each other")
    reward: Reward = Field(Reward.PROGRESS, description="what the minds learn from")
    mirror: bool = Field(
        True, description="whether a mind swaps left and right when the target is to its left"
    )

    @model_validator(mode="after")
    def _everything_fits(self) -> Self:
        if not self.armours:
            raise ValueError("a minefield needs at least one tank")
        needed = len(self.armours) + 1
        for mines, reach in ((self.heavy_mines, self.heavy_reach), (self.light_mines, self.light_reach)):
            needed += mines * ((2 * reach + 1) ** 2 if self.third else 1)
        if needed > self.size**2:
            raise ValueError(f"mines, tanks and target may need {needed} cells, and there are {self.size**2}")
        return self

    @property
    def armours(self) -> list[Armour]:
        """Each tank's armour. The kinds take turns, so that none always moves first."""
        counts = (self.thin, self.thick, self.third)
        return [armour for place in range(max(counts)) for armour in Armour if place < counts[armour]]

    def but(self, **changes: Any) -> Self:
        return self.model_validate(dict(self) | changes)


ONE_TANK = Task()
SIX_TANKS = Task(thin=6)
TWO_KINDS = Task(size=32, steps=60, heavy_mines=20, light_mines=20, thin=5, thick=5)
THREE_KINDS = TWO_KINDS.but(third=5)
