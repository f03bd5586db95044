"""What the page may ask of the desk. Each call is a struct, named in its address."""

from concurrent.futures import Future
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tactics.editor import drawing
from tactics.editor.desk import Desk
from tactics.editor.edits import requests, suggestions, walls
from tactics.editor.edits.forms import WHOLES
from tactics.editor.edits.pieces import find_piece
from tactics.editor.files import openings
from tactics.editor.overlays import overlay_of
from tactics.editor.playing import figures
from tactics.editor.playing.manner import Choices
from tactics.formats.parsing import limits
from tactics.formats.parsing.bundled import bundled
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.writing import check_writable
from tactics.formats.rewriting.line_ends import plain
from tactics.report.maps.svg import sample
from tactics.rules import RULESETS
from tactics.study.catalogue import catalogue

_Side = Annotated[int, Meta(ge=6, le=limits.SIDE)]


class Call(Struct, kw_only=True):
    """`seen` is the view of the draft that the tab has."""

    seen: int = 0

    def answer(self, desk: Desk) -> Any:
        return None


class _Change(Call, kw_only=True):
    """It is refused unless it was made on the newest `revision`."""

    revision: int

    def answer(self, desk: Desk) -> Any:
        desk.expect(self.revision)
        return self.make(desk)

    def make(self, desk: Desk) -> Any:
        raise NotImplementedError


class News(Call):
    def answer(self, desk: Desk) -> None:
        desk.watch_disk()


class Edit(_Change):
    edit: requests.Edit

    def make(self, desk: Desk) -> str:
        return desk.edit(self.edit.apply)


class Retype(_Change):
    text: Annotated[str, Meta(max_length=limits.FILE_CHARACTERS)]

    def make(self, desk: Desk) -> None:
        desk.draft.change(plain(self.text.encode()))
        desk.refresh()


class Undo(_Change):
    def make(self, desk: Desk) -> None:
        desk.draft.undo()
        desk.refresh()


class Redo(_Change):
    def make(self, desk: Desk) -> None:
        desk.draft.redo()
        desk.refresh()


class Save(_Change):
    name: str = ""
    over: str = ""

    def make(self, desk: Desk) -> None:
        desk.save(self.name.strip(), self.over)


class Load(_Change):
    def make(self, desk: Desk) -> None:
        desk.load()


class Apply(_Change):
    number: Annotated[int, Meta(ge=0)]

    def make(self, desk: Desk) -> None:
        offered = figures.suggestions(desk.table.advice())
        if self.number >= len(offered):
            Where("").refuse("The advice has no such suggestion.")
        desk.edit(partial(suggestions.apply, settings=offered[self.number].settings))


class Export(_Change):
    """It saves first, since a report gives the command that reproduces it."""

    kind: Literal["run", "compare", "advise"]

    def make(self, desk: Desk) -> None:
        desk.save()
        ending = {"run": "odds", "compare": "rules", "advise": "advice"}[self.kind]
        path = desk.folder.unused(f"{desk.draft.path.stem}-{ending}.html")
        check_writable(path)
        desk.table.export(self.kind, desk.contents().scenario, path)


class Open(Call):
    """A file of the folder, or a bundled scenario."""

    name: str

    def answer(self, desk: Desk) -> None:
        source = bundled("scenario").get(self.name) or desk.folder.file(self.name)
        if source.suffix.lower() != ".toml" and not source.exists():
            Where(self.name).refuse("is not in the folder")
        desk.open(source)


class Blank(Call):
    size: tuple[_Side, _Side]

    def answer(self, desk: Desk) -> None:
        limits.check_size(*self.size, Where("The map"))
        desk.take_up(openings.blank(desk.folder, *self.size))


class Files(Call):
    def answer(self, desk: Desk) -> dict[str, Any]:
        return openings.on_offer(desk.folder)


class Library(Call):
    def answer(self, desk: Desk) -> dict[str, Any]:
        creatures = catalogue("creatures")["creatures"]
        return {
            "creatures": [(each["name"], each["description"]) for each in creatures],
            "rules": [*RULESETS, *openings.holding(desk.folder, "rules")],
            "agents": openings.holding(desk.folder, "agent"),
            "icons": {
                kind: sample(kind)
                for kind in ("loot", "exit", "lamp", "unlit", "bell", "stairs", "door", "thin")
            },
        }


class Picture(Call):
    def answer(self, desk: Desk) -> str:
        return drawing.picture_of(desk.contents())[0]


class Form(Call):
    """Of a piece, or else of the thin wall that is `near` a point."""

    piece: str = ""
    near: requests.Point | None = None

    def answer(self, desk: Desk) -> dict[str, Any] | None:
        contents = desk.contents()
        if self.near:
            piece = walls.wall_near(contents, self.near)
        else:
            piece = WHOLES.get(self.piece) or find_piece(contents, self.piece)
        with desk.folder.in_use():
            return drawing.form_for(contents, piece) if piece else None


class Overlay(Call):
    kind: Literal["senses", "hiding"]
    piece: str = ""

    def answer(self, desk: Desk) -> dict[str, Any] | None:
        contents = desk.contents()
        ruled = desk.manner.ruled(contents.scenario, desk.folder)
        return overlay_of(contents, ruled, self.kind, self.piece)


class Choose(Call):
    choices: Choices

    def answer(self, desk: Desk) -> None:
        desk.choose(self.choices)


class Heat(Call):
    def answer(self, desk: Desk) -> dict[str, Any]:
        return desk.table.heat()


class Replay(Call):
    kind: Literal["success", "failure", "any"] = "any"
    battle: Annotated[int, Meta(ge=0, lt=limits.BATTLES)] | None = None

    def answer(self, desk: Desk) -> Future[Any]:
        return desk.table.replay(self.kind, self.battle)


class Advise(Call):
    target: Annotated[float, Meta(ge=0, le=1)] | None = None

    def answer(self, desk: Desk) -> None:
        desk.table.advise(self.target)


class Advice(Call):
    def answer(self, desk: Desk) -> dict[str, Any]:
        return figures.advice_of(desk.table.advice())


class Stop(Call):
    def answer(self, desk: Desk) -> None:
        desk.table.stop()


CALLS = {
    call.__name__.lower(): call
    for call in (*Call.__subclasses__(), *_Change.__subclasses__())
    if call is not _Change
}
