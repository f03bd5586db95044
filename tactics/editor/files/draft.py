"""The text that is being edited: its history, and how it stands to the file on disk."""

import stat
from hashlib import sha256
from pathlib import Path

from tactics.editor.files.folder import Folder
from tactics.editor.files.keeping import Keeper, Kept
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import InputError, Where
from tactics.formats.parsing.reading import opening, read_text
from tactics.formats.parsing.writing import write_files
from tactics.formats.rewriting.line_ends import encoded, plain

_STEPS, _CHARACTERS = 1_000, 100_000_000  # that can be undone


class Draft:
    """`saved` is the file as it was last read or written or, if it is not `on_disk`, the start."""

    def __init__(self, folder: Folder, path: Path, work: Kept) -> None:
        self.path, self.text, self.saved, self.on_disk = path, work.text, work.saved, work.on_disk
        self.past = [work.saved] * self.edited
        self.future: list[str] = []
        self.clash = ""  # names the other version that is on disk, if there is one
        self.unkept = ""  # why unsaved work would not outlast the editor
        self.keeper = Keeper(folder, path)
        self._folder = folder

    @property
    def edited(self) -> bool:
        return self.text != self.saved

    def change(self, text: str) -> None:
        if text != self.text:
            self.past = [*self.past, self.text][-min(_STEPS, _CHARACTERS // (len(text) + 1)) :]
            self.text, self.future = text, []
            self.keep()

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, source: list[str], trail: list[str]) -> None:
        if source:
            trail.append(self.text)
            self.text = source.pop()
            self.keep()

    def keep(self) -> None:
        self.unkept = ""
        try:
            if self.edited:
                self.keeper.keep(Kept(self.text, self.saved, self.on_disk))
            else:
                self.keeper.forget()
        except InputError as error:
            self.unkept = error.cause

    def look_at_disk(self) -> bytes | None:
        """Sets `clash`, and gives what the file holds."""
        if self.edited and self.keeper.has_gone():
            self.keep()
        content, self.clash = _content(self.path), ""
        if content is None:
            self.on_disk = False
        elif plain(content) == self.text:
            if self.edited or not self.on_disk:
                self._agree()
        elif plain(content) != self.saved or not self.on_disk:
            self.clash = sha256(content).hexdigest()
        return content

    def load(self) -> None:
        """The file's version, in place of ours, which Undo brings back."""
        self.change(read_text(self.path))
        self._agree()

    def save(self, over: str = "") -> None:
        """`over` is the `clash` that the GM has seen, and has chosen to write over."""
        content, where = self.look_at_disk(), Where(str(self.path))
        if self.clash not in ("", over):
            where.refuse(
                "was changed elsewhere, so it was not saved. Choose which version to keep."
            )
        if content is None or plain(content) != self.text:
            with opening(where):
                if content is not None and not self.path.stat().st_mode & stat.S_IWUSR:
                    where.refuse("is read-only. Save a copy under another name.")
            self._folder.written.add(self.path)
            target = self.path.resolve() if self.path.is_symlink() else self.path
            write_files({target: encoded(self.text, content or b"")})
        if content and self.clash:
            self.past.append(plain(content))
        self._agree()

    def save_as(self, path: Path) -> None:
        if path.exists() or path.is_symlink():
            Where(str(path)).refuse("exists already, and is left as it was. Give another name.")
        self._folder.written.add(path)
        write_files({path: encoded(self.text, _content(self.path) or b"")})
        self.keeper.forget()
        self.path, self.keeper = path, Keeper(self._folder, path)
        self._agree()

    def _agree(self) -> None:
        self.saved, self.on_disk, self.clash = self.text, True, ""
        self.keep()


def _content(path: Path) -> bytes | None:
    with opening(Where(str(path))):
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, 4 * limits.FILE_CHARACTERS) + 1)
