"""What the readers of baselines, checkpoints and journals have in common."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import locket
import msgspec

from tactics.formats.parsing.errors import InputError, Where
from tactics.formats.parsing.versions import refuse_newer
from tactics.formats.parsing.writing import write_files

_PATIENCE = 1  # seconds. A killed run's workers hold its lock until they notice.


class _Versioned(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]


class _Heading(_Versioned):
    inputs: dict[str, str]


def check_format(document: object, newest: int, where: Where) -> None:
    refuse_newer(msgspec.convert(document, _Versioned).format, newest, where)


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keeps other runs out of a `--resume` folder. The system frees it if this one is killed."""
    where, lock = Where(str(folder)), folder / "tactics.lock"
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            check_plain(lock)
            # A folder that has no lock is from an earlier version: refuse it, and leave it whole.
            if not lock.exists() and any(folder.iterdir()):
                held.push(partial(_remove_on_failure, lock))
            held.enter_context(locket.lock_file(lock.resolve(), timeout=_PATIENCE))
        except locket.LockError:
            where.refuse("is in use by another run. Wait for it, or give --resume another folder.")
        except OSError as error:
            where.refuse(f"cannot be used: {error.strerror}")
        yield


def _remove_on_failure(lock: Path, error: type[BaseException] | None, *_details: object) -> None:
    if error is InputError:
        lock.unlink(missing_ok=True)


def begin(path: Path, version: int, inputs: dict[str, str]) -> None:
    """Give a file of a `--resume` folder its heading, unless it is there already."""
    check_plain(path)
    if not path.exists():
        write_files({path: msgspec.json.encode(_Heading(version, inputs)).decode() + "\n"})


def check_heading(text: str, newest: int, inputs: dict[str, str], where: Where) -> None:
    document = msgspec.json.decode(text)
    check_format(document, newest, where)
    first = msgspec.convert(document, _Heading).inputs
    if changed := [name for name in inputs if first.get(name) != inputs[name]]:
        where.refuse(
            f"was made from different inputs ({'; '.join(changed)}). "
            "Repeat the first command, or give --resume another folder."
        )


def check_plain(path: Path) -> None:
    """A link in a folder that someone sent could point at a file that must not be cut short."""
    if path.is_symlink() or (path.exists() and not path.is_file()):
        Where(str(path)).refuse("is not a plain file. Give --resume another folder.")


@contextmanager
def refusing(where: Where, kind: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where.refuse(f"cannot be used: {error.strerror}")
    except UnicodeDecodeError:
        where.refuse(f"is not UTF-8 text, as a {kind} is. Give --resume another folder.")
    except (msgspec.DecodeError, RecursionError):
        where.refuse(f"is damaged, or is not a {kind}. Give --resume another folder.")
