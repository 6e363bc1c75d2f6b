"""Squares and leaps as vertices and edges, on which every tour is a Hamiltonian cycle."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from knightcore.core.boards import Square
from knightcore.core.pieces import Piece

Neighbours = Sequence[Sequence[int]]
"""[vertex] → the vertices that it has an edge to."""


class OutOfTime(Exception):
    """The time limit has passed."""


@dataclass(frozen=True)
class Deadline:
    """Only stops a search and never steers it, so that a tour does not depend on the machine's speed."""

    monotonic_seconds: float = float("inf")

    def check(self) -> None:
        if time.monotonic() > self.monotonic_seconds:
            raise OutOfTime


class Graph:
    """Vertex n is the nth free square, file by file."""

    def __init__(self, piece: Piece, is_free: NDArray[np.bool]) -> None:
        x, y = np.nonzero(is_free)
        self.squares: list[Square] = [*zip(x.tolist(), y.tolist(), strict=True)]
        self._vertices = np.full(is_free.shape, -1)
        self._vertices[x, y] = np.arange(len(x))
        shared = np.array([*range(len(x)), None], object)  # one int for each vertex, and not for each edge
        columns = []
        for dx, dy in piece.steps:
            is_on = (x + dx >= 0) & (x + dx < is_free.shape[0]) & (y + dy >= 0) & (y + dy < is_free.shape[1])
            reached = np.full(len(x), -1)
            reached[is_on] = self._vertices[x[is_on] + dx, y[is_on] + dy]
            columns.append(shared[reached].tolist())
        rows = zip(*columns, strict=True)
        self.neighbours: Neighbours = [row if None not in row else _without_none(row) for row in rows]

    def vertex(self, square: Square) -> int:
        return int(self._vertices[square])

    def squares_of(self, vertices: Sequence[int]) -> tuple[Square, ...]:
        """Vertices that are no squares are left out."""
        return tuple(self.squares[vertex] for vertex in vertices if vertex < len(self.squares))

    def distances(self, source: int) -> list[int]:
        """[vertex] → the fewest leaps from `source`, or -1."""
        distances = [-1] * len(self.squares)
        distances[source], queue = 0, [source]
        for vertex in queue:
            for other in self.neighbours[vertex]:
                if distances[other] < 0:
                    distances[other] = distances[vertex] + 1
                    queue.append(other)
        return distances

    @cached_property
    def colours(self) -> list[int] | None:
        """[vertex] → 0 or 1, if every leap changes it. The graph must be connected."""
        colours = [distance % 2 for distance in self.distances(0)]
        for colour, others in zip(colours, self.neighbours, strict=True):
            if colour in map(colours.__getitem__, others):
                return None
        return colours

    @cached_property
    def commoner_colour(self) -> int:
        """The one of `colours` that more vertices have, or 0 for a tie."""
        return 1 if 2 * sum(self.colours or ()) > len(self.squares) else 0

    def with_way_back(self, start: int | None) -> Neighbours:
        """The graph with a chain of extra vertices from any end to the start, which closes every open tour.

        The chain has the length that keeps two colours alternating, and `open_tour` takes it out again.
        """
        count = len(self.squares)
        firsts = lasts = [*range(count)]
        if colours := self.colours:
            first_colour = self.commoner_colour if start is None else colours[start]
            last_colour = first_colour if count % 2 else 1 - first_colour
            firsts = [vertex for vertex in firsts if colours[vertex] == first_colour]
            lasts = [vertex for vertex in lasts if colours[vertex] == last_colour]
        chain = range(count, count + (3 if count % 2 else 4))
        neighbours = [*self.neighbours, *((link - 1, link + 1) for link in chain)]
        for link, inner, ends in (
            (chain[0], chain[1], firsts if start is None else [start]),
            (chain[-1], chain[-2], lasts),
        ):
            neighbours[link] = (inner, *ends)
            for end in ends:
                neighbours[end] = (*neighbours[end], link)
        return neighbours

    def open_tour(self, cycle: list[int]) -> tuple[Square, ...]:
        """The squares of a cycle through `with_way_back`, from the start."""
        cycle = turned(cycle, cycle.index(len(self.squares)))
        return self.squares_of(cycle if cycle[1] < len(self.squares) else cycle[::-1])


def turned(cycle: list[int], first: int) -> list[int]:
    return cycle[first:] + cycle[:first]


def cycle_through(links: Neighbours, first: int) -> list[int]:
    """The cycle that `first` is on, where each vertex has two `links`."""
    cycle, vertex = [first], links[first][0]
    while vertex != first:
        one, other = links[vertex]
        onward = other if one == cycle[-1] else one
        cycle.append(vertex)
        vertex = onward
    return cycle


def _without_none(row: tuple[int | None, ...]) -> tuple[int, ...]:
    return tuple(vertex for vertex in row if vertex is not None)
