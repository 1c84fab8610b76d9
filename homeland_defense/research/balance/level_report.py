"""What an author wants to know of one level: whether it can be won and lost, and which ways raiders take."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from homeland_defense.content.level import Level
from homeland_defense.defenders.styles import Plan, Style
from homeland_defense.failures import trying_to
from homeland_defense.research.balance.plan_search import best_plan
from homeland_defense.research.balance.tables import MEMAS_E, SeedRun, Table, intruders_and_wins
from homeland_defense.training.evaluate import Evaluation, Tactics, defence_for
from homeland_defense.training.overhead import PIXELS, overhead_picture

NOTHING, LEFT_ALONE, SEARCHED = "nothing", "built before wave 1", "fixed plan"
MOSTLY = 0.5  # a defender wins a level if it wins more of its matches than this
CAPTION = 22  # pixels


@dataclass(frozen=True)
class LevelReport:
    level: Level
    results: dict[str, Evaluation]
    plan: Plan  # the best fixed one found

    @property
    def can_be_won(self) -> bool:
        return any(result.defender_wins > MOSTLY for result in self.results.values())

    @property
    def can_be_lost(self) -> bool:
        return self.results[NOTHING].defender_wins < MOSTLY

    @property
    def is_trivial(self) -> bool:
        return self.level.stars_for(round(self.results[LEFT_ALONE].intruders)) == 3

    def verdicts(self) -> list[str]:
        best, fixed = min(self.results, key=lambda name: self.results[name].intruders), self.results[SEARCHED]
        stars = self.level.stars_for(round(fixed.intruders))
        return [
            f"It can be won: `{best}` wins {self.results[best].defender_wins:.0%} of its matches."
            if self.can_be_won
            else "No scripted defender mostly wins it. Give more gold, or send fewer raiders.",
            "It can be lost." if self.can_be_lost else "It cannot be lost: building nothing mostly wins it.",
            "It falls to one fixed plan: towers built before the first wave and then left alone earn three stars."
            if self.is_trivial
            else f"It falls to one fixed plan, which earns {stars} of 3 stars without watching the raiders."
            if fixed.defender_wins > MOSTLY
            else "No fixed plan that was found mostly wins it.",
        ]

    def table(self) -> Table:
        rows = [[name, intruders_and_wins(r), f"{r.stalled:.1%}"] for name, r in self.results.items()]
        return Table(
            f"{self.level.title}: {self.level.summary}", ["", "intruders (wins)", "stalled"], rows, []
        )


def report_on(run: SeedRun, level: Level) -> LevelReport:
    sparring = run.sparring(MEMAS_E, level)
    plan = best_plan(sparring, run.seed, run.generations)
    # With nothing to spend after the first wave sets out, a plan is left alone.
    purse = level.gold.start + int(level.gold.per_minute * level.first_wave / 60)
    idle = run.sparring(
        MEMAS_E,
        level.but(
            gold={"start": min(purse, 100_000), "per_minute": 0, "bounty": 0}, rules={"captain_bounty": 0}
        ),
    )
    defenders: dict[str, Tactics] = {SEARCHED: plan, "counter": Style.COUNTER, "warden": Style.WARDEN}
    results = {
        NOTHING: run.evaluate(sparring, ()),
        LEFT_ALONE: run.evaluate(idle, best_plan(idle, run.seed, run.generations, [plan], may_wait=False)),
    }
    return LevelReport(level, results | {n: run.evaluate(sparring, d) for n, d in defenders.items()}, plan)


def draw_routes(run: SeedRun, report: LevelReport, path: Path) -> None:
    """A panel for each kind, with its raids in one match against the best fixed plan."""
    level = report.level
    match = run.sparring(MEMAS_E, level).watched(run.seed, plays_on=True)
    match.advance(int(match.state.field.terms.end_tick), defence_for(report.plan, level, run.seed))
    ground = Image.fromarray(overhead_picture(level, match.state))
    sheet = Image.new("RGB", (len(level.kinds) * (ground.width + 4), ground.height + CAPTION), "white")
    pen, jitter = ImageDraw.Draw(sheet, "RGBA"), np.random.default_rng(0)
    for place, kind in enumerate(level.kinds):
        left = place * (ground.width + 4)
        sheet.paste(ground, (left, CAPTION))
        pen.text((left + 4, 4), f"{kind.word}: red got in, black did not", "black", font_size=13)
        for raid in (raid for raid in match.log.raids if raid.kind == kind):
            points = (np.array(raid.route) + jitter.uniform(0.2, 0.8, 2)) * PIXELS + (left, CAPTION)
            pen.line(points.ravel().tolist(), (220, 20, 60, 110) if raid.succeeded else (0, 0, 0, 60), 2)
    with trying_to(f"write {path}"), path.open("xb") as file:
        sheet.save(file, "PNG")
