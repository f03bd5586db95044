"""Keeps memory from growing with the number of encounters that are played on one map."""

import gc
from typing import Final, final

from tactics.ai.planning.kept import Kept
from tactics.ai.planning.sheets import Binders
from tactics.engine.model.routes import Routes
from tactics.engine.view import View

_NUMBERS_KEPT_IDLE: Final = 4_000_000  # or short batches that take turns would always start cold
_NUMBERS_A_COLLECTION: Final = 20_000_000  # one takes most of a second in a large program


@final
class Desk:
    def __init__(self) -> None:
        self.binders: Final = Binders()
        self._waste = 0
        self._rules: object = None  # each encounter has its own
        self._rules_before: object = None
        self._in_use: dict[int, tuple[Routes, Kept]] = {}  # by creature
        self._in_use_before: dict[int, tuple[Routes, Kept]] = {}

    def lay_out(self, view: View, kept: Kept) -> None:
        """This creature's tables, in place of another encounter's large ones."""
        if view.rules is not self._rules:
            if view.rules is not self._rules_before:  # two that alternate both stay
                self._clear_away()
            self._in_use_before, self._in_use = self._in_use, self._in_use_before
            self._rules_before, self._rules = self._rules, view.rules
        self._in_use[view.me.index] = (view.routes, kept)

    def _clear_away(self) -> None:
        for routes, kept in [*self._in_use.values(), *self._in_use_before.values()]:
            if kept.numbers > _NUMBERS_KEPT_IDLE and routes.casings:
                self._waste += kept.numbers
                routes.casings.clear()
                self.binders.clear()
        self._in_use.clear()
        self._in_use_before.clear()
        if self._waste > _NUMBERS_A_COLLECTION:
            self._waste = 0
            gc.collect()  # the tables are full of cycles, and full collections are otherwise rare
