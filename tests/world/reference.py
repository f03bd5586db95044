"""The world's rules said plainly and slowly, with shapely and networkx."""

import itertools
import math

import networkx as nx
import shapely
from shapely import LineString, Point, box

from tactics.world.measure import (
    BRIGHT,
    DARK,
    DIM,
    FINE,
    HALF_COVER,
    HEAVILY_OBSCURED,
    NO_COVER,
    THREE_QUARTERS_COVER,
    TOTAL_COVER,
)

COVER_BY_LINES_BLOCKED = [NO_COVER, HALF_COVER, HALF_COVER, THREE_QUARTERS_COVER, TOTAL_COVER]
STRAIGHT = 2040
DIAGONALS = [2040, 3060, 2885]


def line(start, end):
    return Point(start) if start == end else LineString([start, end])


def shape(wall):
    return line((wall.x0, wall.y0), (wall.x1, wall.y1))


def touched(lines, shapes):
    """For each line, whether it touches any of the shapes."""
    if not shapes:
        return [False] * len(lines)
    return shapely.intersects([[one] for one in lines], [shapes]).any(axis=1).tolist()


def crossings(one, shapes):
    """The points at which a line crosses the shapes. To run along one is not to cross it."""
    parts = shapely.intersection(one, shapes)
    points = [p for p, s in zip(parts, shapes, strict=True) if not p.is_empty and not along(one, s)]
    return {(round(point.x, 7), round(point.y, 7)) for point in points}


def along(one, other):
    return shapely.MultiPoint([*one.coords, *other.coords]).convex_hull.area == 0


def stops_sight(wall):
    return wall.blocks_sight


def stops_light(wall):
    return wall.blocks_sight if wall.blocks_light is None else wall.blocks_light


class Reference:
    def __init__(self, layout):
        self.layout = layout
        self.squares = range(layout.width * layout.height)
        self.terrain = [layout.terrains[index] for index in layout.squares]
        self.solids = self.boxes(lambda terrain: terrain.solid)
        self.windows = self.boxes(lambda terrain: terrain.window)
        self.fog = self.boxes(lambda terrain: terrain.obscures == HEAVILY_OBSCURED)
        self.thin = [*layout.walls, *(door.wall for door in layout.doors if door.wall)]
        self.doors = [shape(d.wall) if d.wall else self.box(d.square) for d in layout.doors]
        self.corners = [self.find_corners(square) for square in self.squares]

    def place(self, square):
        return square % self.layout.width, square // self.layout.width

    def centre(self, square):
        return tuple(value * FINE + FINE // 2 for value in self.place(square))

    def box(self, square):
        x, y = self.place(square)
        return box(x * FINE, y * FINE, (x + 1) * FINE, (y + 1) * FINE)

    def boxes(self, wanted):
        return [self.box(square) for square in self.squares if wanted(self.terrain[square])]

    def centre_line(self, a, b):
        return line(self.centre(a), self.centre(b))

    def linked(self, a, b):
        return (a, b) in self.layout.stairs or (b, a) in self.layout.stairs

    def offsets(self, a, b):
        return sorted(abs(p - q) for p, q in zip(self.place(a), self.place(b), strict=True))

    def apart(self, a, b):
        return 1 if self.linked(a, b) else self.offsets(a, b)[1]

    def feet(self, a, b):
        short, long = (0, 1) if self.linked(a, b) else self.offsets(a, b)
        return 5 * [long, long + short // 2, math.hypot(short, long)][self.layout.diagonals]

    def find_corners(self, square):
        x, y = centre = self.centre(square)
        corners = [(x + dx, y + dy) for dx in (-31, 31) for dy in (-31, 31)]
        walls = [shape(wall) for wall in self.thin if wall.blocks_sight]
        cut = touched([line(centre, corner) for corner in corners], walls)
        return [centre if off else corner for corner, off in zip(corners, cut, strict=True)]

    def stopped(self, lines, closed, more=(), stops=stops_sight):
        """For each line, whether it touches something opaque or crosses limited walls twice."""
        limited = [shape(wall) for wall in self.layout.walls if wall.limited and stops(wall)]
        twice = [len(crossings(one, limited)) > 1 for one in lines]
        return list(map(max, twice, touched(lines, [*self.opaque(closed, stops), *more])))

    def opaque(self, closed, stops):
        walls = [shape(wall) for wall in self.layout.walls if stops(wall) and not wall.limited]
        doors = [
            self.doors[i]
            for i, door in enumerate(self.layout.doors)
            if closed[i] and (door.wall is None or stops(door.wall))
        ]
        return self.solids + walls + doors

    def lines(self, a, b):
        return [line(start, end) for start in self.corners[a] for end in self.corners[b]]

    def wall_cover(self, a, b, closed):
        if a == b or self.linked(a, b):
            return NO_COVER
        blocked = self.stopped(self.lines(a, b), closed)
        return COVER_BY_LINES_BLOCKED[min(sum(blocked[i : i + 4]) for i in range(0, 16, 4))]

    def passes_through(self, a, b, square):
        return self.centre_line(a, b).relate_pattern(self.box(square), "T********")

    def obstacle_cover(self, a, b, hiding):
        grades = [
            self.terrain[square].cover
            for square in self.squares
            if self.terrain[square].cover
            and square != a
            and not self.linked(a, b)
            and self.offsets(square, b)[1] == 1
            and not (hiding and self.apart(square, a) == 1)
            and self.passes_through(a, b, square)
        ]
        return max(grades, default=NO_COVER)

    def in_sight(self, a, b, closed):
        near = a == b or self.linked(a, b)
        return near or not all(self.stopped(self.lines(a, b), closed, self.fog))

    def centre_clear(self, a, b, closed, stops=stops_sight):
        near = a == b or self.linked(a, b)
        return near or not self.stopped([self.centre_line(a, b)], closed, stops=stops)[0]

    def door_in_view(self, square, number, closed):
        closed = [state and i != number for i, state in enumerate(closed)]
        door = self.layout.doors[number]
        if door.wall is None:
            return self.in_sight(square, door.square, closed)
        wall = door.wall
        points = [
            (
                min(max(wall.x0 + (wall.x1 - wall.x0) * i // 8, 0), self.layout.width * FINE - 1),
                min(max(wall.y0 + (wall.y1 - wall.y0) * i // 8, 0), self.layout.height * FINE - 1),
            )
            for i in (1, 3, 5, 7)
        ]
        lines = [line(corner, point) for corner in self.corners[square] for point in points]
        return not all(self.stopped(lines, closed, self.fog))

    def glow(self, source, square, closed):
        feet = self.feet(source.square, square)
        if feet > source.dim or not self.centre_clear(source.square, square, closed, stops_light):
            return DARK
        return BRIGHT if source.bright and feet <= source.bright else DIM

    def light(self, square, scenery):
        layout = self.layout
        lamps = [lamp for lamp, lit in zip(layout.lamps, scenery.lit, strict=True) if lit]
        glows = [self.glow(source, square, scenery.closed) for source in lamps + scenery.torches]
        return max([layout.painted[square] if layout.painted else layout.ambient, *glows])

    def standable(self, square):
        terrain = self.terrain[square]
        on_wall = touched([Point(self.centre(square))], [shape(wall) for wall in self.thin])[0]
        return not (terrain.solid or terrain.window or terrain.cover or on_wall)

    def links(self, blockers):
        """Each step that touches no blocker: its ends, its length and the shape it sweeps."""
        for a, b in itertools.combinations(self.squares, 2):
            if self.offsets(a, b)[1] == 1 and not touched([self.centre_line(a, b)], blockers)[0]:
                length = DIAGONALS[self.layout.diagonals] if self.offsets(a, b)[0] else STRAIGHT
                yield a, b, length, self.centre_line(a, b)
        for a, b in self.layout.stairs:
            if not (self.terrain[a].solid or self.terrain[b].solid):
                yield a, b, STRAIGHT, None

    def crosses(self, a, b, sweep, thing):
        if sweep is None:
            return thing.equals(self.box(a)) or thing.equals(self.box(b))
        return sweep.intersects(thing)

    def walks(self):
        """A multigraph, since stairs may join squares that are neighbours too."""
        graph = nx.MultiDiGraph()
        graph.add_nodes_from(self.squares)
        standable = [self.standable(square) for square in self.squares]
        walls = [shape(wall) for wall in self.layout.walls if wall.blocks_movement]
        for a, b, length, sweep in self.links(self.solids + self.windows + walls):
            if standable[a] and standable[b]:
                doors = {i for i, door in enumerate(self.doors) if self.crosses(a, b, sweep, door)}
                for start, end in ((a, b), (b, a)):
                    cost = length * (2 if self.terrain[end].difficult else 1)
                    graph.add_edge(start, end, cost=cost, doors=doors, stairs=sweep is None)
        return graph

    def sound_feet(self, closed, muffle, mute=()):
        """The distance that sound goes between each pair of squares that it joins."""
        layout = self.layout
        walls = [shape(wall) for wall in layout.walls if wall.blocks_sound]
        mufflers = [shape(w) for w in layout.walls if w.blocks_movement and not w.blocks_sound]
        mufflers += self.windows + [door for i, door in enumerate(self.doors) if closed[i]]
        graph = nx.MultiGraph()
        graph.add_nodes_from(self.squares)
        for a, b, length, sweep in self.links(self.solids + walls):
            ends = shapely.MultiPoint([self.centre(a), self.centre(b)])
            for thing in mufflers:
                if self.crosses(a, b, sweep, thing):
                    length += muffle * (204 if thing.intersects(ends) else 408)
            if a not in mute and b not in mute:
                graph.add_edge(a, b, weight=length)
        return {
            (a, b): length // STRAIGHT * 5 if layout.diagonals == 1 else length / 408
            for a, lengths in nx.all_pairs_dijkstra_path_length(graph)
            for b, length in lengths.items()
        }
