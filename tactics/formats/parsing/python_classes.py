"""A user's Python class, carried as plain values so that a worker needs none of their files."""

import pickle
import re
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import Where, described, fold, shown

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_PYTHON_FILE = re.compile(r"(?is)(.*\.py)\s*(?::(.*))?")


class Code(Struct, frozen=True):
    name: str  # the class's
    file: str  # where `body` is the source of; if empty, `body` is the pickled class
    body: bytes

    def load(self) -> Any:
        if self not in _loaded:
            _loaded[self] = getattr(self.run(), self.name) if self.file else pickle.loads(self.body)
        return _loaded[self]

    def run(self) -> ModuleType:
        """The file as a module. It is run once in a process."""
        name = f"_tactics_user_{sha256(self.body).hexdigest()[:16]}"
        if name not in sys.modules:
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = self.file
            try:
                exec(compile(self.body, self.file, "exec", dont_inherit=True), vars(module))
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]


# Unpickling a class in the process that defined it would rewrite the user's own class.
_loaded: dict[Code, Any] = {}


def names_python(name: str) -> bool:
    return bool(_PYTHON_FILE.fullmatch(name.strip()))


def plugin(name: str, group: str) -> "EntryPoint | None":
    """What an installed package offers by that name under `tactics.GROUP`. It runs nothing."""
    from importlib.metadata import entry_points  # slow, and bundled names are tried first

    points = entry_points(group=f"tactics.{group}")
    return next((point for point in points if fold(point.name) == fold(name)), None)


def read_code(given: "str | type | EntryPoint", base: type, where: Where) -> Code:
    """A subclass of `base`, from FILE.py:CLASS, an entry point or the class itself."""
    if isinstance(given, str):
        return _from_file(given, base, where)
    # Dask brings a backport whose entry points are of another class.
    if not isinstance(given, type) and hasattr(given, "load"):
        with blamed(given.value, where):
            found = given.load()
    else:
        found = given
    _check_subclass(found, base, where)
    with blamed(f"{found.__name__} cannot be sent to workers", where):
        code = Code(found.__name__, "", _pickled(found))
    _loaded[code] = found
    return code


def require_hooks(found: type, base: type, hooks: tuple[str, ...], where: Where) -> None:
    written = {
        name for parent in found.__mro__ if parent not in base.__mro__ for name in vars(parent)
    }
    if missing := [hook for hook in hooks if hook not in written]:
        where.refuse(f"{found.__name__} must define {', '.join(missing)}")


@contextmanager
def blamed(what: str, where: Where, file: str = "") -> Iterator[None]:
    """Turns a failure of the user's code into a refusal, with its last line in `file`."""
    try:
        yield
    except (Exception, SystemExit) as error:
        lines = [
            frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file
        ]
        line = f", line {lines[-1]}" if lines else ""
        where.refuse(f"{what}{line}: {described(error)}")


def _from_file(given: str, base: type, where: Where) -> Code:
    match = _PYTHON_FILE.fullmatch(given.strip())
    assert match
    file, name = match[1], (match[2] or "").strip()
    if not name:
        where.refuse(f"name the class too, as in {file}:My{base.__name__}")
    try:
        with Path(file).open("rb") as source:
            code = Code(name, file, source.read(limits.FILE_CHARACTERS + 1))
    except OSError as error:
        where.refuse(f"{file} cannot be read: {error.strerror}")
    if len(code.body) > limits.FILE_CHARACTERS:
        where.refuse(f"{file} is longer than the limit of {limits.FILE_CHARACTERS:,} characters")
    with blamed(file, where, file):
        module = code.run()
    if not hasattr(module, name):
        own = [
            known
            for known, value in vars(module).items()
            if isinstance(value, type) and value.__module__ == module.__name__
        ]
        where.refuse(f"{file} has no class {shown(name)}. It defines: {', '.join(own) or 'none'}.")
    _check_subclass(code.load(), base, where)
    return code


def _check_subclass(found: Any, base: type, where: Where) -> None:
    if not (isinstance(found, type) and issubclass(found, base)):
        name = getattr(found, "__name__", f"an object of type {type(found).__name__}")
        where.refuse(f"{name} is not a subclass of tactics.extend.{base.__name__}")


def _pickled(found: type) -> bytes:
    """Classes from installed packages go by name, and the user's own by value."""
    import cloudpickle  # slow, and few runs have a class to send

    homes = {sys.modules.get(parent.__module__) for parent in found.__mro__}
    already = cloudpickle.list_registry_pickle_by_value()
    own = [home for home in homes if home and _is_own(home) and home.__name__ not in already]
    for module in own:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(found))
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)


def _is_own(module: ModuleType) -> bool:
    file = getattr(module, "__file__", None) or ""
    installed = tuple(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib"))
    ours = module.__name__.partition(".")[0] == "tactics"
    return file.endswith(".py") and not ours and not file.startswith(installed)
