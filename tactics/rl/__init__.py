"""A PettingZoo environment. It needs the extra: pip install "tactics[rl]"."""

from tactics.rl.choices import ACTIONS
from tactics.rl.environment import env
from tactics.rl.observation import FIELDS, split

__all__ = ["ACTIONS", "FIELDS", "env", "split"]
