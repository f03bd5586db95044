"""What a part is given."""

from dataclasses import dataclass

from benchmarks.speed.figures import Options

SEED = 1


@dataclass(frozen=True)
class Plan(Options):
    jobs: int | None

    def batches(self, usual: int) -> dict[str, int | None]:
        """The keywords for a function of `tactics` that plays them."""
        return {"battles": self.batch(usual), "seed": SEED, "jobs": self.jobs}
