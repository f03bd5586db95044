"""The chances of a scene's outcomes, by playing every one of them through the engine.

An outcome is kept as its path through the dice, and is reached again by replaying the steps. After
each step, paths that led to equal states are merged.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from tactics.engine.battle import Battle
from tactics.engine.branching import BranchingDice
from tactics.engine.dice import Dice
from tactics.engine.encounter import Encounter
from tactics.engine.events import Event
from tactics.engine.steps import Step, play_step
from tactics.study.exact.fingerprint import fingerprint
from tactics.study.statistics.intervals import Estimate, proportion

REFUSED = ("refused",)  # the fact that some step so far was skipped
MOST_BRANCHES = 50_000  # over all steps
SAMPLES = 10_000

Facts = Callable[[Battle], Iterable[Hashable]]
Witness = list[int] | int  # a path through the dice, or the number of a sampled battle


@dataclass
class _Way:
    """All the outcomes that leave the same state, and the path to one of them."""

    path: list[int]
    chance: float = 0.0


@dataclass
class _Ending:
    """All the outcomes of which the same facts are true, and one of them."""

    witness: Witness
    chance: float = 0.0


@dataclass
class _Scene:
    encounter: Encounter
    steps: Sequence[Step]
    facts: Facts
    seed: int

    def dice(self, witness: Witness) -> Dice:
        if isinstance(witness, int):
            return Dice(self.seed, witness, self.encounter.lucks)
        return BranchingDice(witness[:])

    def play(
        self, count: int, dice: Dice, listener: Callable[[Event], object] | None = None
    ) -> tuple[Battle, bool]:
        """The first `count` steps, and whether any was refused."""
        battle = Battle(self.encounter, listener=listener, dice=dice)
        battle.begin_scene()
        refusals = [play_step(battle, step) for step in self.steps[:count]]
        return battle, any(refusals)

    def true_of(self, battle: Battle, refused: bool) -> frozenset[Hashable]:
        return frozenset([*self.facts(battle), *[REFUSED] * refused])


@dataclass
class Chances:
    """`after[i]` has the chance of each fact after `i` steps. `samples` is 0 if they are exact."""

    samples: int
    _scene: _Scene
    _endings: list[dict[frozenset[Hashable], _Ending]]
    after: list[dict[Hashable, float]] = field(init=False)

    def __post_init__(self) -> None:
        self.after = []
        for endings in self._endings:
            chances: dict[Hashable, float] = defaultdict(float)
            for facts, ending in endings.items():
                for fact in facts:
                    chances[fact] += ending.chance
            # Rounding takes out the crumbs that summing floats leaves.
            self.after.append({fact: round(chance, 12) for fact, chance in chances.items()})

    @property
    def exact(self) -> bool:
        return not self.samples

    def narrate(
        self, steps: int, wanted: Callable[[set[Hashable]], bool]
    ) -> tuple[Battle, list[Event]]:
        """Replay the likeliest outcome whose facts are wanted, or else the likeliest of all."""
        endings = self._endings[steps]
        facts = max(endings, key=lambda facts: (wanted(set(facts)), endings[facts].chance))
        events: list[Event] = []
        battle, _ = self._scene.play(steps, self._scene.dice(endings[facts].witness), events.append)
        return battle, events


def interval(chance: float, samples: int) -> Estimate:
    """Of no width if the chance is exact, and so has no samples."""
    if not samples:
        return Estimate(chance, chance, chance)
    return proportion(round(chance * samples), samples)


def follow(encounter: Encounter, steps: Sequence[Step], facts: Facts, *, seed: int = 1) -> Chances:
    """Exact within MOST_BRANCHES, and sampled past it. `facts` must read only the state."""
    scene = _Scene(encounter, steps, facts, seed)
    ways = [_Way([], 1.0)]
    endings: list[dict[frozenset[Hashable], _Ending]] = []
    branches = 0
    for count in range(len(steps) + 1):
        endings.append({})
        merged: dict[Hashable, _Way] = {}
        for way in ways:
            path: list[int] | None = way.path[:]
            while path is not None:
                branches += 1
                if branches > MOST_BRANCHES:
                    return sample(encounter, steps, facts, seed=seed)
                dice = BranchingDice(path, len(way.path))
                battle, refused = scene.play(count, dice)
                chance = way.chance * dice.chance
                ending = endings[-1].setdefault(scene.true_of(battle, refused), _Ending(path))
                ending.chance += chance
                if count < len(steps):
                    merged.setdefault((fingerprint(battle), refused), _Way(path)).chance += chance
                path = dice.next_path()
        ways = list(merged.values())
    return Chances(0, scene, endings)


def sample(
    encounter: Encounter,
    steps: Sequence[Step],
    facts: Facts,
    *,
    seed: int = 1,
    samples: int = SAMPLES,
) -> Chances:
    scene = _Scene(encounter, steps, facts, seed)
    endings: list[dict[frozenset[Hashable], _Ending]] = [{} for _ in range(len(steps) + 1)]
    for number in range(samples):
        battle, refused = scene.play(0, scene.dice(number))
        for count, seen in enumerate(endings):
            if count:
                refused |= bool(play_step(battle, steps[count - 1]))
            ending = seen.setdefault(scene.true_of(battle, refused), _Ending(number))
            ending.chance += 1 / samples
    return Chances(samples, scene, endings)
