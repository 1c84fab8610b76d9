"""The raider and the defender of docs/bots.md, used as that page says."""

from pathlib import Path

import pytest

from homeland_defense.outside import code
from homeland_defense.play.lineup import Lineup
from homeland_defense.play.matches import result_of, start_match
from homeland_defense.play.recording import Recorder, resume
from homeland_defense.replay import replays
from homeland_defense.replay.playback import Playback
from homeland_defense.storage.brain_index import read_about
from homeland_defense.training.environment import SiegeEnv
from tests.manual import examples
from tests.storage.playing import LEVELS, level_from, play_on

RAIDER, DEFENDER = "raider.py:wary", "defender.py:guard"
EVALUATE = "evaluate --level glade.yaml --matches 2 --json"


@pytest.fixture(autouse=True)
def bots(run):
    for name, source in zip(("raider.py", "defender.py"), examples("bots.md", "python"), strict=True):
        assert len(source.splitlines()) <= 10
        Path(name).write_text(source)
    Path("idle.py").write_text("def idle(view): pass\ndef direct(raider): return raider.direct")


@pytest.fixture(params=list(LEVELS))
def level(request, run):
    text = LEVELS[request.param].replace("gap: 15", "gap: 30")
    Path("glade.yaml").write_text(text)
    return level_from(text)


def test_a_match_between_the_two_is_replayed_without_their_code(run, level):
    result = run(f"{EVALUATE} --brain {RAIDER} --defender {DEFENDER} --record tapes").json
    assert result == run(f"{EVALUATE} --brain {RAIDER} --defender {DEFENDER}").json
    Path("raider.py").unlink(), Path("defender.py").unlink(), code._loaded.clear()
    results = [
        run(f"replay {path} --verify --json").json["result"] for path in Path("tapes").glob("*.replay")
    ]
    assert sum(each["intruders"] for each in results) == 2 * result["intruders"]
    assert len(results) == 2 and all(each["felled"] for each in results)
    assert run("train --opponent solo --raiders 4 --trials 2 --replays tapes --json").json["memes"]


def test_the_raider_is_played_against_left_continued_and_scrubbed(level):
    code.load(RAIDER)
    lineup = Lineup(level, brain=RAIDER, seed=1)
    match = start_match(lineup)
    recorder = Recorder(match, lineup)
    play_on(match, recorder, until=100)
    recorder.save()
    recorder.close()
    lineup, continued, recorder_after = resume(recorder.path)
    play_on(match, recorder, 1), play_on(continued, recorder_after, 1)
    assert continued.log.raids == match.log.raids and lineup.brain == RAIDER
    recorder_after.finish(result_of(lineup, continued))
    code._loaded.clear()
    watched = Playback(replays.history()[0].path)
    for tick in 150, 40, watched.ticks:
        watched.seek(tick)
    assert watched.match.log.raids == match.log.raids and len(match.log.orders) > len(match.log.raids) > 0


def test_the_raider_gets_past_towers_that_stop_a_rush(run):
    Path("glade.yaml").write_text(examples("rules.md", "yaml")[0].replace("stone, brazier", "stone"))
    wary, rush = (
        run(f"{EVALUATE} --matches 4 --brain {brain}").json["success"] for brain in (RAIDER, "rush")
    )
    assert wary["cavalry"] + wary["infantry"] > 1.15 * (rush["cavalry"] + rush["infantry"])


def test_the_direct_option_is_the_rush_controls(run):
    assert run(f"{EVALUATE} --brain idle.py:direct").json == run(f"{EVALUATE} --brain rush").json


def test_the_defender_does_better_than_an_idle_one(run, level):
    guarded, idle = (run(f"{EVALUATE} --brain rush --defender {d}").json for d in (DEFENDER, "idle.py:idle"))
    assert guarded["intruders"] < 0.7 * idle["intruders"]


def test_a_warband_trains_against_the_defender(run, level):
    for out, defender in ("a.npz", DEFENDER), ("b.npz", "idle.py:idle"):
        line = f"train --opponent memas-e --level glade.yaml --raiders 8 --trials 10 --out {out} --json"
        assert run(f"{line} --defender {defender}").json["trials"] == 10
    guarded, idle = (read_about(Path(out)) for out in ("a.npz", "b.npz"))
    assert guarded.defender == DEFENDER and sum(guarded.curve[0][1]) < sum(idle.curve[0][1])


def test_the_defender_serves_the_environment(level):
    def successes(defender):
        env, count = SiegeEnv("glade.yaml", defender), 0
        _, infos = env.reset(seed=0)
        env.action_space(env.agents[0]).seed(0)
        while env.agents:
            *_, infos = env.step({a: env.action_space(a).sample(infos[a]["action_mask"]) for a in env.agents})
            count += sum(info["is_success"] for info in infos.values())
        return count

    assert successes(DEFENDER) < successes("idle.py:idle")


def test_each_match_has_its_own_instance_of_a_class(run):
    source = (
        "class Once:\n  def __call__(self, view):\n    if not vars(self): print('first')\n    self.met = 1"
    )
    Path("once.py").write_text(source)
    assert run(f"{EVALUATE} --brain rush --defender once.py:Once").out.count("first") == 2


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("", "--brain bad.py", "bad.py:NAME"),
        ("", "--brain gone.py:f", "gone.py"),
        ("f = 3", "--brain bad.py:f", "no function or class called 'f'"),
        ("def f(:", "--brain bad.py:f", "SyntaxError"),
        ("def f(raider): return 1 / 0", "--brain bad.py:f", "ZeroDivisionError"),
        ("def f(raider): return 999", "--brain bad.py:f", "returned 999"),
        ("def f(raider): pass", "--brain bad.py:f", "returned None"),
        (
            "def f(view): view.build('moat', (1, 1))",
            "--brain rush --defender bad.py:f",
            "no tower called 'moat'",
        ),
    ],
)
def test_a_mistake_in_the_code_is_named(run, source, options, cause):
    Path("bad.py").write_text(source)
    status, _, err = run(f"{EVALUATE} {options}")
    assert status == 1 and cause in err
