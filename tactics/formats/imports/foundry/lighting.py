"""A scene's ambient light, the regions that change it, and its lamps."""

from collections.abc import Iterable, Iterator

import numpy as np
from msgspec import Struct, field

from tactics.formats.imports.document import Document
from tactics.formats.imports.foundry.areas import Areas
from tactics.formats.imports.foundry.canvas import Canvas
from tactics.formats.imports.foundry.records import Light, Region, Span, figure, inside
from tactics.formats.imports.model import ImportedLamp, Shade
from tactics.world.measure import BRIGHT, DARK, DIM

DARKENING = "adjustDarknessLevel"
_BRIGHTEN, _DARKEN = 1, 2  # any other mode overrides


class _GlobalLight(Struct):
    enabled: bool = False
    darkness: Span = field(default_factory=Span)


class _Environment(Struct, rename="camel"):
    darkness_level: float = 0
    global_light: _GlobalLight = field(default_factory=_GlobalLight)


class Lighting:
    def __init__(self, document: Document, canvas: Canvas, areas: Areas) -> None:
        self._canvas = canvas
        self._areas = areas
        threshold = document.get("globalLightThreshold", float, 1)
        old = _Environment(
            document.get("darkness", float, 0),
            _GlobalLight(document.get("globalLight", bool, False), Span(0, threshold)),
        )
        environment: _Environment = document.get("environment", _Environment, old)
        self._darkness, self._everywhere = environment.darkness_level, environment.global_light
        self._needs_light = document.get("tokenVision", bool, True)
        self.ambient, self.reason = self._level(self._darkness)

    def _level(self, darkness: float) -> tuple[int, str]:
        if self._needs_light:
            if not self._everywhere.enabled:
                return DARK, "global light is off"
            if not self._everywhere.darkness.min <= darkness <= self._everywhere.darkness.max:
                return DARK, f"global light is off at a darkness of {darkness:g}"
        level = BRIGHT if darkness < 0.25 else DIM if darkness < 0.75 else DARK
        return level, f"the scene's darkness is {darkness:g}"

    def on_level(
        self, regions: Iterable[Region], lights: Iterable[Light]
    ) -> tuple[tuple[ImportedLamp, ...], Shade | None]:
        """A light that ignores walls is nothing that a hand could put out, so it is no lamp."""
        size = self._canvas.height, self._canvas.width
        darkness, adjusted = np.full(size, self._darkness), np.zeros(size, np.bool_)
        for region in regions:
            for mode, modifier in _adjustments(region):
                window, covered = self._areas.of(region)
                darkness[window][covered] = self._adjusted(mode, modifier)
                adjusted[window] |= covered
        least, most = np.full(size, DARK, np.uint8), np.full(size, BRIGHT, np.uint8)
        for each in np.unique(darkness[adjusted]):
            # A bound, so that a cellar stays dark and a glade lit if `ambient` is changed.
            darker = each > self._darkness or each == self._darkness >= 0.5
            (most if darker else least)[adjusted & (darkness == each)] = self._level(each)[0]
        lamps = []
        for light in (light for light in lights if light.glow().shines()):
            glow, (x, y) = light.glow(), self._canvas.at(light.x, light.y)
            bright, dim = self._canvas.radii(glow.bright, glow.dim)
            span = glow.darkness or Span(light.threshold or 0)
            there = darkness[int(y), int(x)] if self._canvas.holds((x, y)) else self._darkness
            lit = bool(not light.hidden and span.min <= there <= span.max)
            if not light.ignores_walls():
                lamps.append(ImportedLamp((x, y), bright, dim, lit))
            elif lit:
                for level, feet in ((DIM, dim), (BRIGHT, bright)):
                    window, covered = self._areas.round((x, y), feet)
                    np.maximum(least[window], level, out=least[window], where=covered & (feet > 0))
        plain = not least.any() and (most == BRIGHT).all()
        return tuple(lamps), None if plain else Shade(least.tobytes(), most.tobytes())

    def _adjusted(self, mode: float, modifier: float) -> float:
        if mode == _BRIGHTEN:
            modifier = self._darkness * (1 - modifier)
        elif mode == _DARKEN:
            modifier = 1 - (1 - self._darkness) * (1 - modifier)
        return round(modifier, 2)


def _adjustments(region: Region) -> Iterator[tuple[float, float]]:
    for settings in region.doing(DARKENING):
        modifier = figure(inside(settings, "modifier")) or 0
        yield figure(inside(settings, "mode")) or 0, min(max(modifier, 0), 1)
