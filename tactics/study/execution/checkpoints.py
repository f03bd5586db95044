"""Finished chunks, kept in a folder so that a batch can go on from where it stopped.

`batches.json` says what the first batch was. Each batch has a file, named after its inputs, of
records in order: a length, then MessagePack in a zstd frame with a checksum. Reading one runs
no code, and whatever follows the last sound record is played again.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import msgspec
import zstandard

from tactics.formats.parsing import versions
from tactics.formats.parsing.errors import Where
from tactics.study.execution.chunks import Record
from tactics.study.execution.jobs import Job, chunks_of
from tactics.study.execution.provenance import digest, inputs_of
from tactics.study.execution.stored import begin, check_heading, check_plain, refusing

_LENGTH_BYTES = 4
_LONGEST = 32 << 20  # bytes in a record, packed or not


class Checkpoints:
    """Of a folder that this run has `claimed`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._checked = False
        self.options: dict[str, str] = {}

    def file_for(self, jobs: Sequence[Job], mapped: bool) -> "ChunkFile":
        inputs = inputs_of([job.scenario for job in jobs], seed=[job.seed for job in jobs])
        inputs["number of battles"] = digest([job.numbers for job in jobs])
        if not self._checked:  # later batches follow from the first
            self._check(inputs | self.options)
            self._checked = True
        path = self._folder / f"{digest([inputs, mapped])[:24]}.chunks"
        return ChunkFile(path, jobs, mapped)

    def _check(self, inputs: dict[str, str]) -> None:
        path = self._folder / "batches.json"
        where = Where(str(path))
        with refusing(where, "checkpoint"):
            begin(path, versions.CHECKPOINT, inputs)
            with path.open(encoding="utf-8-sig") as file:
                check_heading(file.read(_LONGEST), versions.CHECKPOINT, inputs, where)


class ChunkFile:
    """Take all of `recall` before the first `keep`."""

    def __init__(self, path: Path, jobs: Sequence[Job], mapped: bool) -> None:
        self._path, self._jobs, self._mapped = path, jobs, mapped
        self._where = Where(str(path))
        self._packer = zstandard.ZstdCompressor(write_checksum=True)

    def recall(self) -> Iterator[Record]:
        with refusing(self._where, "checkpoint"):
            check_plain(self._path)
            with self._path.open("a+b") as file:
                sound = file.seek(0)
                for _, chunk in chunks_of(self._jobs):
                    record = _read(file)
                    if record is None or not record.fits(chunk, self._mapped):
                        break
                    sound = file.tell()
                    yield record
                file.truncate(sound)

    def keep(self, record: Record) -> None:
        frame = self._packer.compress(msgspec.msgpack.encode(record))
        try:
            with self._path.open("ab") as file:
                file.write(len(frame).to_bytes(_LENGTH_BYTES) + frame)
        except OSError as error:
            self._where.refuse(
                f"cannot be written: {error.strerror}. Mend that, then repeat the command."
            )


def _read(file: BinaryIO) -> Record | None:
    frame = file.read(min(int.from_bytes(file.read(_LENGTH_BYTES)), _LONGEST))
    try:
        if not 0 < zstandard.frame_content_size(frame) <= _LONGEST:
            return None
        return msgspec.msgpack.decode(zstandard.decompress(frame), type=Record)
    except (zstandard.ZstdError, msgspec.DecodeError, UnicodeDecodeError):
        return None
