"""The one draft that every tab shows, kept in step with its file, its drawing and its odds."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from tactics.editor import drawing
from tactics.editor.edits.contents import Contents
from tactics.editor.files import openings
from tactics.editor.files.draft import Draft
from tactics.editor.files.folder import Folder
from tactics.editor.mistakes import mistakes_of
from tactics.editor.playing.manner import Choices, Manner, Played
from tactics.editor.playing.table import Table
from tactics.editor.reading import Mistake, Reading
from tactics.formats.parsing.errors import InputError, InputWarning
from tactics.formats.parsing.typing_out import typed


class Outdated(InputError):
    """A tab asked for a change to a version that is no longer the draft."""


class Desk:
    """Call it only while it is `held`. `revision` rises with the text, and `view` with all else."""

    draft: Draft
    reading: Reading

    def __init__(self, folder: Folder, manner: Manner, table: Table) -> None:
        self.folder, self.manner, self.table = folder, manner, table
        self.revision = self.view = 0
        self._lock = RLock()
        self._saved: Reading | None = None
        self._shown: dict[str, Any] = {}
        self._notices: list[str] = []
        self._unloaded = ""  # a version on disk that could not be read

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._lock, warnings.catch_warnings(action="ignore", category=InputWarning):
            yield

    def open(self, source: Path | None) -> None:
        with self.folder.trusting(*filter(None, [source])):
            draft, said, kept = openings.opened(self.folder, source)
        self.take_up(draft, kept)
        self._notices += said

    def take_up(self, draft: Draft, kept: Path | None = None) -> None:
        """Unless not even its map can be drawn. Work that was kept is taken up in any state."""
        with self.folder.trusting(draft.path, *filter(None, [kept])):
            saved = Reading(draft.saved, draft.path)
        if saved.fault and not saved.scenario and not kept:
            raise saved.fault
        if kept:
            draft.keeper.take_over(kept)
        self.table.clear()
        self.draft, self._saved, self._shown = draft, saved, {}
        self.revision += 1
        self.reading = saved
        self._show()  # which also gives unsaved work a drawing to fall back on
        if draft.edited:
            self.reading = self._read(draft.text)
            self._show()
        self.watch_disk()

    def expect(self, revision: int) -> None:
        if revision != self.revision:
            raise Outdated(
                "It was changed in another tab or on disk, so your last step was not taken. "
                "This is the newest version."
            )

    def contents(self) -> Contents:
        return Contents(self.reading)

    def edit(self, change: Callable[[Contents], str | None]) -> str:
        """Gives the name of the piece to pick."""
        contents = self.contents()
        with self.folder.in_use():
            picked = change(contents)
        self.draft.change(contents.document.written())
        self.refresh()
        return picked or ""

    def choose(self, choices: Choices) -> None:
        self.manner.choices = choices
        self._show()

    def save(self, name: str = "", over: str = "") -> None:
        self.reading.document()  # the file stays TOML
        try:
            if name:
                ending = "" if name.lower().endswith(".toml") else ".toml"
                self.draft.save_as(self.folder.file(name + ending))
            else:
                self.draft.save(over)
        finally:
            self.refresh()

    def load(self) -> None:
        self.draft.load()
        with self.folder.trusting():
            self._saved = Reading(self.draft.saved, self.draft.path)
        self.refresh()

    def watch_disk(self) -> None:
        """Follows the files that it names, and the file itself if there is no work to lose."""
        draft = self.draft
        before = draft.clash, draft.on_disk, draft.edited, draft.unkept
        with suppress(InputError):
            draft.look_at_disk()
            if draft.clash not in ("", self._unloaded) and draft.on_disk and not draft.edited:
                self._unloaded = draft.clash
                self.load()
                self._unloaded = ""
                self._notices.append(
                    f"{draft.path.name} changed on disk, and is shown as it now is."
                )
        if self.folder.has_changed():
            self._saved = None
            with self.folder.in_use():
                self.reading = Reading(self.reading.text, self.reading.path)
            self.refresh()
        elif before != (draft.clash, draft.on_disk, draft.edited, draft.unkept):
            self.refresh()

    def refresh(self) -> None:
        """After anything that may have changed the draft."""
        draft = self.draft
        self.revision += draft.text != self.reading.text
        self.reading = self._read(draft.text)
        self._saved = self._read(draft.saved)
        self._show()

    def _read(self, text: str) -> Reading:
        for known in (self.reading, self._saved):
            if known and (known.text, known.path) == (text, self.draft.path):
                return known
        with self.folder.in_use():
            return Reading(text, self.draft.path)

    def _played(self, reading: Reading | None) -> Played | None:
        if reading and reading.scenario and reading.playable:
            return self.manner.played(reading.scenario, self.folder)
        return None

    def _show(self) -> None:
        draft, reading, mistakes = self.draft, self.reading, list(self.reading.mistakes)
        now = before = None
        try:
            now = self._played(reading)
        except InputError as error:
            mistakes.append(Mistake((), str(error)))
        with suppress(InputError):
            before = now if self._saved is reading else self._played(self._saved)
        self.table.play(now, before)
        contents = self.contents() if reading.scenario else None
        self.view += 1
        self._shown = {
            "revision": self.revision,
            "view": self.view,
            "file": draft.path.name,
            "resume": typed(["tactics", "edit", str(draft.path)]),
            "text": draft.text,
            "edited": draft.edited,
            "on_disk": draft.on_disk,
            "clash": draft.clash,
            "unkept": draft.unkept,
            "undo": bool(draft.past),
            "redo": bool(draft.future),
            "drawn": contents is not None,
            "drawing": drawing.drawing_of(contents) if contents else self._shown.get("drawing"),
            "mistakes": mistakes_of(contents, mistakes),
            "notes": reading.notes,
            "choices": self.manner.choices,
            "rules": now.scenario.rules.name if now else "",
            "levels": now.levels if now else self._shown.get("levels", {}),
        }

    def news(self, seen: int) -> dict[str, Any]:
        """The draft is left out for a tab that has `seen` this view of it."""
        notices, self._notices = self._notices, []
        draft = None if seen == self.view else self._shown
        return {"view": self.view, "draft": draft, "notices": notices, **self.table.news()}
