"""The first rule set, which never changes, for tests of exact numbers."""

from homeland_defense.content.rule_set import FIRST, shipped_rules

RULES = shipped_rules(FIRST)
CAVALRY, INFANTRY = RULES.kinds
ARROW, STONE, LONGBOW, BALLISTA, WINDLASS, SCATTER = RULES.weapons
