"""Tries every map, monster file and MovingAI .scen file under a folder.

Maps are played under each ruleset with the cast of `tactics new --map`. The exit status is 1 if
anything crashed, timed out or gave a wrong length, or if a monster was refused. Refused maps are
listed with their reasons, for the reader to judge.
"""

import argparse
import json
import multiprocessing
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from multiprocessing.connection import Connection
from pathlib import Path

import tactics
from tactics.formats.building.encounter import build_encounter
from tactics.formats.imports import is_map
from tactics.formats.specs.monsters.books import MonsterFile

Verdict = tuple[str, str]  # a word, and the details
FAULTS = ("FAULT", "TIMEOUT")


def check_map(path: Path, scratch: Path, battles: int) -> Verdict:
    seen = tactics.look(path)
    size = f"{seen.width}x{seen.height}, {seen.doors} doors, {seen.lights} lights"
    try:
        scenario = tactics.new(scratch / "heist.toml", map=path)
    except tactics.InputError as error:
        return "no cast", f"{size}; {error}"
    try:
        results = tactics.compare(scenario, battles=battles, jobs=1).results
    except tactics.InputError as error:
        return "FAULT", f"{size}; the scenario written for it is refused: {error}"
    spans = []
    for metric in ("success", "timeout"):
        rates = [result.metrics[metric].mean or 0 for result in results]
        spans.append(f"{metric} {min(rates):.0%} to {max(rates):.0%}")
    rate = sum(r.turns for r in results) / max(sum(r.seconds for r in results), 1e-4)
    played = f"{len(results)} x {battles} battles"
    return "played", f"{size}; {played}; {', '.join(spans)}; {rate:,.0f} turns/s"


def check_monsters(path: Path, scratch: Path) -> Verdict:
    names, refused = MonsterFile(path).names(), []
    scenario = scratch / "monster.toml"
    batches = [names[at : at + 100] for at in range(0, len(names), 100)]
    while batches:
        batch = batches.pop()
        units = "".join(
            f'[[unit]]\nid = "m{x}"\nteam = "monsters"\nat = [{x}, 0]\n'
            f"creature = {_quoted(f'{path}#{name}')}\n"
            for x, name in enumerate(batch)
        )
        scenario.write_text(f'[map]\ngrid = "{"." * len(batch)}"\n{units}', encoding="utf-8")
        try:
            build_encounter(tactics.load(scenario))
        except tactics.InputError as error:
            if len(batch) > 1:
                batches += [[name] for name in batch]
            else:
                refused.append(str(error))
    loaded = f"{len(names) - len(refused)} of {len(names)} monsters"
    return "FAULT" if refused else "loaded", "\n    ".join([loaded, *refused])


def check_lengths(path: Path, scratch: Path) -> Verdict:
    lines = path.read_text(encoding="utf-8-sig").splitlines()[1:]
    problems = [line.split() for line in lines if line.strip()]
    boards, wrong = {}, []
    for _, name, _, _, *ends, length in problems:
        if name not in boards:
            file = _quoted(str(path.with_name(Path(name).name)))
            scenario = scratch / "lengths.toml"
            scenario.write_text(f'[map]\nfile = {file}\ndiagonals = "euclidean"', encoding="utf-8")
            boards[name] = build_encounter(tactics.load(scenario)).board
        board = boards[name]
        ax, ay, bx, by = map(int, ends)
        width = board.layout.width
        feet = board.paths.walk_feet(ay * width + ax, by * width + bx)
        # Older files give two decimals, and newer ones eight of a rounded root of two.
        slack = 0.01 if len(length.partition(".")[2]) == 2 else 1e-5 * float(length)
        if feet is None or abs(feet / 5 - float(length)) > slack:
            wrong.append(f"{ax},{ay} to {bx},{by}: {feet and feet / 5} squares, not {length}")
    agreed = f"{len(problems) - len(wrong)} of {len(problems)} lengths"
    return "FAULT" if wrong or not problems else "agreed", "\n    ".join([agreed, *wrong[:10]])


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def check(path: Path, battles: int, answer: Connection) -> None:
    warnings.simplefilter("ignore", tactics.InputWarning)
    with tempfile.TemporaryDirectory() as folder:
        try:
            if path.suffix.lower() == ".scen":
                answer.send(check_lengths(path, Path(folder)))
            elif path.suffix.lower() == ".json" and b'"hit_points"' in path.read_bytes():
                answer.send(check_monsters(path, Path(folder)))
            else:
                answer.send(check_map(path, Path(folder), battles))
        except tactics.InputError as error:
            answer.send(("refused", str(error).removeprefix(f"{path}: ")))
        except Exception:
            answer.send(("FAULT", traceback.format_exc()))


def check_apart(path: Path, battles: int, seconds: float) -> Verdict:
    """In a process of its own, so that a hang or a crash costs only this file."""
    heard, answer = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=check, args=(path, battles, answer))
    process.start()
    answer.close()
    try:
        if not heard.poll(seconds):
            process.kill()
            return "TIMEOUT", f"not done in {seconds:g} s"
        verdict: Verdict = heard.recv()
        return verdict
    except EOFError:
        return "FAULT", "the process died"
    finally:
        process.join()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("-n", type=int, default=200, help="battles for each map and ruleset")
    parser.add_argument("--timeout", type=float, default=300, help="seconds for each file")
    given = parser.parse_args()
    folder = given.folder.resolve()
    paths = [p for p in sorted(folder.rglob("*")) if is_map(p) or p.suffix.lower() == ".scen"]
    if not paths:
        parser.error(f"{folder} holds no maps, monsters or .scen files")
    words: Counter[str] = Counter()
    for path in paths:
        began = time.perf_counter()
        word, details = check_apart(path, given.n, given.timeout)
        words[word] += 1
        took = time.perf_counter() - began
        print(f"{word:8}{took:6.1f} s  {path.relative_to(folder)}: {details}", flush=True)
    print(", ".join(f"{count} {word}" for word, count in words.most_common()))
    return int(any(words[fault] for fault in FAULTS))


if __name__ == "__main__":
    sys.exit(main())
