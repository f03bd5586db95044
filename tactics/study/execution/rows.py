"""A row a battle, streamed to a draft that replaces the file only when the run has ended well.

The draft is a temporary file, which no other run can open and which the system removes even if
this one is killed. Such a file cannot be given a name, so it is copied at the end.
"""

import csv
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from tactics.engine.model.tally import OUTCOME_NAMES
from tactics.formats.parsing import versions
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.writing import check_writable, write_files
from tactics.study.execution.chunks import UNIT_COUNTS, Record
from tactics.study.execution.jobs import Job, replay_command
from tactics.study.statistics.endings import ENDING_NAMES, ENDINGS
from tactics.study.statistics.metrics import METRICS

Columns = dict[str, Sequence[Any]]

_TEXT = ("scenario", "rules", "label", "outcome", "ending", "found_by", "found_how", "replay")
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "\n")
_CELLS_A_GROUP = 1_000_000


class Rows:
    def __init__(self, path: Path, flags: Sequence[str]) -> None:
        self._path, self._flags = path, flags
        self._where = Where(str(path))
        kinds: dict[str, type[_Csv | _Parquet]] = {".csv": _Csv, ".parquet": _Parquet}
        if path.suffix.lower() not in kinds:
            self._where.refuse("--out takes a name that ends in .csv or .parquet")
        check_writable(path)
        self._units: list[str] = []
        with self._refusing(), ExitStack() as ending:
            # Beside the file, since the system's temporary folder may be small, or in memory.
            self._draft = ending.enter_context(TemporaryFile(dir=path.parent))
            self._file = kinds[path.suffix.lower()](self._draft)
            ending.callback(self._file.finish)
            self._ending = ending.pop_all()

    def expect(self, jobs: Sequence[Job]) -> None:
        """The first batch settles which units have columns."""
        ids = (unit.id for job in jobs for unit in job.scenario.units)
        self._units = self._units or list(dict.fromkeys(ids))

    def write(self, job: Job, record: Record) -> None:
        tallies, ids = record.tallies(), [unit.id for unit in job.scenario.units]
        size, replay = len(tallies), replay_command(job, self._flags)
        columns: Columns = {
            "scenario": [job.scenario.name] * size,
            "rules": [job.scenario.rules.name] * size,
            "label": [job.label or None] * size,
            "seed": [job.seed] * size,
            "battle": job.numbers,
            "outcome": [OUTCOME_NAMES[tally.outcome] for tally in tallies],
        }
        for name, metric in METRICS.items():
            columns[name.removesuffix("_per_round")] = list(map(int, map(metric.count, tallies)))
        columns |= {
            "first_detection": [tally.first_detection or None for tally in tallies],
            "turns": record.column("turns"),
            "found_by": [ids[by] if by >= 0 else None for by in record.column("found_by")],
            "found_how": [how or None for how in record.found_how],
        }
        cast = dict(zip(ids, record.units, strict=True))
        for unit in self._units:
            for place, name in enumerate(UNIT_COUNTS):
                columns[f"unit.{unit}.{name}"] = (
                    cast[unit][place] if unit in cast else [None] * size
                )
        columns["replay"] = [f"{replay} {number}" for number in job.numbers]
        columns["format"] = [versions.ROWS] * size
        # Last, so that a sheet made for an earlier version's rows finds its columns in place.
        columns["ending"] = [ENDING_NAMES[tally.ending] for tally in tallies]
        columns |= {name: columns.pop(name) for name in ENDINGS}
        with self._refusing():
            self._file.write(columns)

    def finish(self) -> None:
        with self._refusing():
            self._file.finish()
        write_files({self._path: self._draft})

    def discard(self) -> None:
        with suppress(OSError):
            self._ending.close()

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._where.refuse(f"cannot be written: {error.strerror or error}")


class _Csv:
    def __init__(self, draft: IO[bytes]) -> None:
        # The byte order mark is how Excel knows UTF-8.
        self._file = TextIOWrapper(draft, encoding="utf-8-sig", errors="replace", newline="")
        self._writer = csv.writer(self._file)
        self._headed = False

    def write(self, columns: Columns) -> None:
        if not self._headed:
            self._writer.writerow(columns)
            self._headed = True
        cells = [map(_inert, part) if name in _TEXT else part for name, part in columns.items()]
        self._writer.writerows(zip(*cells, strict=True))

    def finish(self) -> None:
        self._file.flush()


def _inert(text: str | None) -> str | None:
    return f"'{text}" if text and text.lstrip(" ").startswith(_FORMULA_SIGNS) else text


class _Parquet:
    def __init__(self, draft: IO[bytes]) -> None:
        try:
            import pyarrow.parquet
        except ImportError:
            Where("--out").refuse('Parquet needs an extra: pip install "tactics[parquet]"')
        self._arrow, self._draft = pyarrow, draft
        self._writer: Any = None
        self._waiting: list[Any] = []
        self._cells = 0

    def write(self, columns: Columns) -> None:
        arrow = self._arrow
        types = dict.fromkeys(_TEXT, arrow.string()) | {"seed": arrow.uint64()}
        schema = arrow.schema([(name, types.get(name, arrow.int64())) for name in columns])
        if self._writer is None:
            self._writer = arrow.parquet.ParquetWriter(self._draft, schema, compression="zstd")
        self._waiting.append(arrow.table(columns, schema=schema))
        self._cells += len(columns) * len(columns["battle"])
        if self._cells >= _CELLS_A_GROUP:
            self._flush()

    def finish(self) -> None:
        if self._writer is not None:
            try:
                self._flush()
            finally:
                self._writer.close()

    def _flush(self) -> None:
        waiting, self._waiting, self._cells = self._waiting, [], 0
        if waiting:
            self._writer.write_table(self._arrow.concat_tables(waiting))
