"""CPU time to each task's goal: the library's defaults, tile-coding Sarsa(λ) and Stable-Baselines3, seed by seed."""

from tests.benchmarks.goals import GOALS, minds_to_goal, typical
from tests.benchmarks.measuring import SEEDS, Row, duration, figure
from tests.benchmarks.tile_coding import sarsa_to_goal
from tests.benchmarks.zoo import better_learner


def told(run):
    return f"{'' if run.reached else 'over '}{duration(run.seconds)}"


def measure():
    learners = minds_to_goal, sarsa_to_goal, lambda name, seed: better_learner(name, seed)[0]
    for compiled in learners[:2]:
        compiled("CartPole-v1", 0)  # so that no compiling is timed
    results = {}
    for name in GOALS:
        by_seed = [[learner(name, seed) for learner in learners] for seed in SEEDS]
        results[name] = [*map(typical, zip(*by_seed, strict=True))]
    results["all four"] = ours, sarsa, deep = [*map(typical, zip(*results.values(), strict=True))]
    for name, (own, tiled, trained) in results.items():
        yield Row(name, told(own), f"Sarsa(λ): {told(tiled)}; Stable-Baselines3: {told(trained)}")
    for peer, run, target in ("Sarsa(λ)", sarsa, 0.5), ("Stable-Baselines3", deep, 10):
        gain = run.seconds / ours.seconds
        yield Row(f"speed against {peer}", f"{figure(gain)}×", "", f"{target}×", gain >= target)
