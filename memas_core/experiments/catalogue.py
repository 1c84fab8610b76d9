"""The published experiments on the minefield, by name."""

from memas_core.experiments.armour import ARMOUR, THREE_KINDS_OF_ARMOUR
from memas_core.experiments.basics import ADVICE, MINEFIELD
from memas_core.experiments.structure import SCALING, STRUCTURE

EXPERIMENTS = {
    each.name: each for each in (MINEFIELD, ADVICE, STRUCTURE, ARMOUR, THREE_KINDS_OF_ARMOUR, SCALING)
}
