"""Keeps memory from growing with the number of encounters that are played on one map."""

import gc
from typing import Final, final

from tactics.ai.planning.kept import Kept
from tactics.ai.planning.sheets import Binders
from tactics.engine.model.routes import Routes
from tactics.engine.view import View

_NUMBERS_KEPT_IDLE: Final = 4_000_000  # or short batches that take turns would always start cold


@final
class Desk:
    def __init__(self) -> None:
        self.binders: Final = Binders()
        self._rules: object = None  # each encounter has its own
        self._in_use: Final[dict[int, tuple[Routes, Kept]]] = {}  # by creature

    def lay_out(self, view: View, kept: Kept) -> None:
        """This creature's tables, in place of another encounter's large ones."""
        if view.rules is not self._rules:
            self._rules = view.rules
            self._clear_away()
        self._in_use[view.me.index] = (view.routes, kept)

    def _clear_away(self) -> None:
        large = [each for each, kept in self._in_use.values() if kept.numbers > _NUMBERS_KEPT_IDLE]
        self._in_use.clear()
        for routes in large:
            routes.casings.clear()
        if large:
            self.binders.clear()
            gc.collect()  # the tables are full of cycles, and full collections are otherwise rare
