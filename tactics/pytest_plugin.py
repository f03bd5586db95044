"""Lets pytest collect scenes. Every pytest run imports this, so the engine loads only on use."""

from collections.abc import Iterator
from pathlib import Path

import pytest

import tactics


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "_SceneFile | None":
    if file_path.suffix.lower() != ".toml":
        return None
    from tactics.formats.specs.scene_files import is_scene

    return _SceneFile.from_parent(parent, path=file_path) if is_scene(file_path) else None


class _SceneFile(pytest.File):
    def collect(self) -> Iterator["_SceneItem"]:
        yield _SceneItem.from_parent(self, name="scene")


class _SceneItem(pytest.Item):
    def runtest(self) -> None:
        from tactics.report.terminal.console import plain
        from tactics.report.terminal.scenes import failure

        try:
            (scene,) = tactics.check(self.path).scenes
            lines = [] if scene.passed else list(failure(scene))
        except tactics.InputError as error:
            lines = [plain(str(error))]
        if lines:
            pytest.fail("\n".join(line.plain for line in lines), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.stem
