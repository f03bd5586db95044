"""A PettingZoo environment. It needs the extra: pip install "tactics[rl]"."""

from tactics.rl.choices import ACTIONS
from tactics.rl.environment import env
from tactics.rl.layouts import FIELDS, FIELDS_V2, split

__all__ = ["ACTIONS", "FIELDS", "FIELDS_V2", "env", "split"]
