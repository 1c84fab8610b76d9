import pytest

from homeland_defense.content.rule_set import FIRST, shipped_rules
from homeland_defense.content.yaml_reader import Mistakes
from tests.manual import examples
from tests.storage.playing import GLADE, level_from

(WOOD,) = examples("rules.md", "yaml")


def test_a_level_changes_only_what_it_names():
    rules, standard = level_from(WOOD).rules, shipped_rules()
    assert rules.towers["arrow"] == standard.towers["arrow"].model_copy(update={"price": 40})
    assert rules.towers["stone"] == standard.towers["stone"]
    assert list(rules.raiders) == [*standard.raiders, "wolf"]
    assert level_from(f"{GLADE}rules: First").rules == shipped_rules(FIRST) != standard


def test_an_upgrade_follows_its_tower_in_what_it_does_not_say():
    towers = level_from(f"{GLADE}rules: {{based_on: first, towers: {{arrow: {{range: 5}}}}}}").rules.towers
    assert (towers["ballista"].range, towers["longbow"].range) == (5, 3.7)


def test_a_name_means_the_same_however_it_is_typed():
    def rules(key, value):
        upgrade = f"    hotter: {{upgrade_of: {value}}}\ntowers: [{value}]"
        text = WOOD.replace("brazier:", f"{key}:").replace("towers: [arrow, stone, brazier]", upgrade)
        return level_from(text)

    assert rules("Fire Pot", "FIRE-pot") == rules("fire_pot", "fire_pot")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("speed: 2.5", "speed: 50", "speed: "),
        ("speed: 2.5, ", "", "speed is missing"),
        ("range: 4.5", "range: 13", "range: "),
        ("range: 4.5", "range: nan", "range: "),
        ("look: fire", "lok: fire", "did you mean look?"),
        ("kills: {wolf: 1}", "kills: {wolves: 1}", "no kind of raider called wolves"),
        ("kills: {wolf: 1}", "kills: {wolf: 100}", "wolf: "),
        ("kills: {wolf: 1}", "kills: wolf", "expected keys with values"),
        ("missile: embers", "missile: embers!", "letters, digits"),
        ("look: fire", "upgrade_of: moat", "moat is not a tower"),
        ("reload: 1", "reload: 0.1", "before its shot lands"),
        ("arrow: {price: 40}", "arrow: {flight: 99}", "flight: "),
        ("  raiders:\n", "  based_on: second\n  raiders:\n", "expected first or standard"),
        ("  raiders:\n", "  stall_steps: 5\n  raiders:\n", "stall_steps: "),
        ("stone, brazier]", "moat]", "no tower called moat"),
        ("wolf: [20, 60]", "wolves: [20, 60]", "no kind called wolves"),
        ("wolf: [20, 60]", "wolf: 0", "comes to 80%"),
        ("  towers:\n", "    all: {title: A, speed: 1, armour: 0, agility: 0}\n  towers:\n", "called all"),
    ],
)
def test_one_mistake_gives_one_message_at_its_line(old, new, cause):
    with pytest.raises(Mistakes) as refused:
        level_from(WOOD.replace(old, new))
    (told,) = str(refused.value).splitlines()
    assert told.startswith(f"line {WOOD[: WOOD.index(old)].count(chr(10)) + 1}: ") and cause in told
