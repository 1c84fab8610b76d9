"""What a tower or another piece does, in figures and in words, for its card and its panel."""

from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.rules import Role
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.match.match import Match, TowerView
from homeland_defense.ui.kit import Box, Face, Ui, theme
from homeland_defense.ui.match import widgets
from homeland_defense.ui.words import WORDS

HOW_TO_PLACE = {
    Role.PALISADE: "Drag over plots to lay a row.",
    Role.COMPANY: "Click a plot to send them there.",
}
_HARMLESS_USES = {Role.PALISADE: "blocks a way", Role.DECOY: "scares them off"}


def figures(weapon: Weapon, tower: TowerView | None = None) -> tuple[str, str]:
    """Two short lines, of a piece on offer or of one that stands."""
    arms = weapon.arms
    reach = f"Range {arms.range / CELLS_PER_PLOT:.2f} plots"
    match arms.role:
        case Role.PALISADE:
            left = f"{tower.health} of " if tower else ""
            return f"Strength {left}{arms.health}", "One raider cuts it in:"
        case Role.DECOY:
            return f"Seems to reach {arms.range / CELLS_PER_PLOT:.2g} plots", "It never shoots"
        case Role.TRAP:
            return f"Strikes up to {arms.victims} at once", f"Set again after {arms.reload:g} s"
    if tower and tower.ambush and arms.is_quicker_in_ambush:
        return reach, f"Ambush: reload {arms.ambush_reload:.1f} s"
    return reach, f"Reload {arms.reload:g} s" + f", hits {arms.victims}" * (arms.victims > 1)


def use_of(weapon: Weapon, match: Match) -> str:
    """What it is for, in two or three words."""
    arms, level = weapon.arms, match.level
    if arms.role in _HARMLESS_USES:
        return _HARMLESS_USES[arms.role]
    harms = {kind.plural: arms.harm(kind, level.mode) for kind in level.kinds}
    prey = "any kind" if min(harms.values()) >= 0.5 else max(harms, key=harms.__getitem__)
    return f"{WORDS[level.mode].hit} {prey}"


def changes(upgrade: Weapon, match: Match) -> tuple[str, str]:
    """What an upgrade does, and then all that it makes worse, if anything."""
    new, old, level = upgrade.arms, upgrade.base.arms, match.level
    harms = ((kind, new.harm(kind, level.mode)) for kind in level.kinds)
    spared = [f"{kind.plural} {harm:.0%}" for kind, harm in harms if harm < old.harm(kind, level.mode)]
    gains, losses = [new.blurb], []
    for words, gain in (
        (f"range {new.range / CELLS_PER_PLOT:.2f} plots", new.range - old.range),
        (f"reload {new.reload:g} s", old.reload - new.reload),
        (f"hits {new.victims}", min(0, new.victims - old.victims)),
    ):
        if gain > 0:
            gains.append(f"{words.capitalize()}.")
        elif gain < 0:
            losses.append(words)
    if spared:
        losses.append(f"{WORDS[level.mode].hit} {', '.join(spared)}")
    return " ".join(gains), f"Worse: {'; '.join(losses)}." if losses else ""


def state_of(tower: TowerView) -> str:
    role, felled = tower.weapon.arms.role, f"{tower.kills} felled"
    if tower.built < 1:
        return "On the march" if tower.marching else "Mustering" if role == Role.COMPANY else "Being built"
    if role == Role.TRAP:
        return f"{'Sprung' if tower.loaded < 1 else 'Armed'}, {felled}"
    return "" if role in (Role.PALISADE, Role.DECOY) else felled


def compose_effect(ui: Ui, box: Box, weapon: Weapon, match: Match, tower: TowerView | None = None) -> None:
    """What it does to each kind."""
    arms, kinds = weapon.arms, match.level.kinds
    if arms.role == Role.DECOY:
        memory = match.level.rules.memory
        sight = (
            f"A raider within {memory.sight / CELLS_PER_PLOT:.1f} plots sees through it." if memory else ""
        )
        ui.paragraph(sight, box, 12, theme.TEXT)
    elif arms.role == Role.PALISADE:
        for kind, cell in zip(kinds, box.columns(len(kinds)), strict=True):
            seconds = (tower.health if tower else arms.health) / kind.body.chops
            widgets.portrait(ui, kind, cell.center_x, cell.y + 11, 12)
            ui.text(
                f"{max(1, seconds):.0f} s", cell.center_x, cell.y + 31, 11.5, face=Face.HEAVY, align="center"
            )
    else:
        widgets.kill_odds(ui, weapon, box, match)
