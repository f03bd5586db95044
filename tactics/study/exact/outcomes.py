"""The chances of a scene's outcomes, by playing every one of them through the engine.

Each step is played on a fork of the battle for each way that its dice can fall. Forks that come to
equal states are then merged.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from tactics.engine.battle import Battle, Snapshot
from tactics.engine.copying import ForkError
from tactics.engine.dice.branching import BranchingDice
from tactics.engine.dice.rolling import Dice
from tactics.engine.encounter import Encounter
from tactics.engine.events.event import Event
from tactics.engine.steps import Step, play_step
from tactics.study.exact.fingerprint import state_key
from tactics.study.statistics.intervals import Estimate, proportion

REFUSED: tuple[str, ...] = ("refused",)  # the fact that some step so far was skipped
MOST_BRANCHES = 50_000  # over all steps
SAMPLES = 10_000

Facts = Callable[[Battle], Iterable[Hashable]]
Witness = list[int] | int  # a path through the dice, or the number of a sampled battle
_Branch = tuple[Battle, bool, list[int], float]  # with whether a step was refused, path and chance


@dataclass(slots=True)
class _Way:
    """All the outcomes that leave the same state, and one of them with its path."""

    snapshot: Snapshot
    facts: frozenset[Hashable]
    path: list[int]
    chance: float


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

    def branches(self, way: _Way | None, count: int) -> Iterator[_Branch]:
        """Each outcome of step `count` after this way or, with none, of setting the scene."""
        path: list[int] | None = []
        while path is not None:
            dice = BranchingDice(path)
            if way is None:
                yield self.play(0, dice)[0], False, path, dice.chance
            else:
                battle = self._fork(way, count - 1, dice)
                refused = bool(play_step(battle, self.steps[count - 1])) or REFUSED in way.facts
                yield battle, refused, way.path + path, way.chance * dice.chance
            path = dice.next_path()

    def _fork(self, way: _Way, count: int, dice: Dice) -> Battle:
        try:
            return way.snapshot.fork(dice)
        except ForkError:  # what cannot be copied can still be made again
            battle, _ = self.play(count, self.dice(way.path))
            battle.dice = dice
            return battle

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
    ways: Sequence[_Way | None] = [None]
    endings: list[dict[frozenset[Hashable], _Ending]] = []
    branches = 0
    for count in range(len(steps) + 1):
        merged: dict[Hashable, _Way] = {}
        for before in ways:
            for battle, refused, path, chance in scene.branches(before, count):
                branches += 1
                if branches > MOST_BRANCHES:
                    return sample(encounter, steps, facts, seed=seed)
                snapshot = Snapshot(battle)
                new = _Way(snapshot, frozenset(), path, 0.0)
                way = merged.setdefault((state_key(snapshot), refused), new)
                way.chance += chance
                if way is new:
                    way.facts = scene.true_of(battle, refused)
        ways = list(merged.values())
        endings.append({})
        for way in merged.values():
            endings[-1].setdefault(way.facts, _Ending(way.path)).chance += way.chance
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
