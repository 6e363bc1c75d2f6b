"""A quick search for a Hamiltonian cycle: cover the graph with cycles, and then merge them into one."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from knightcore.core.tour.graph import Deadline, Neighbours, cycle_through

_Step = tuple[int, bool]
"""A vertex on an alternating path, and whether the path leaves it by an edge outside the cover."""


class NoCover(Exception):
    """These vertices could not all be given two edges. If no cycle is odd, that is a proof that none can."""

    def __init__(self, vertices: list[int]) -> None:
        self.vertices = vertices


class CycleCover:
    """Two `links` for every vertex. Making one raises NoCover if that fails."""

    def __init__(self, neighbours: Neighbours, deadline: Deadline) -> None:
        self._neighbours, self._deadline, self._chance = neighbours, deadline, Random(0)
        self._links: list[list[int]] = [[] for _ in neighbours]
        links, degrees = self._links, [*map(len, neighbours)]
        for vertex in sorted(range(len(links)), key=degrees.__getitem__):
            if len(links[vertex]) < 2:
                free = [
                    other
                    for other in neighbours[vertex]
                    if len(links[other]) < 2 and other not in links[vertex]
                ]
                for other in sorted(free, key=degrees.__getitem__)[: 2 - len(links[vertex])]:
                    self._toggle(vertex, other)
        for vertex in range(len(links)):
            while len(links[vertex]) < 2:
                self._toggle_path(self._alternating_path(vertex))

    def merged(self, rounds: int) -> list[int] | None:
        """The one cycle that is left within so many rounds of merging and shaking, if there is one."""
        for _ in range(rounds):
            cycles = self._cycles()
            while len(cycles) > 1 and self._merge(cycles):
                cycles = self._cycles()
            if len(cycles) == 1:
                return cycles[0]
            for cycle in cycles[:-1]:
                self._shake(cycle)
        return None

    def _cycles(self) -> list[list[int]]:
        """The shortest first."""
        self._deadline.check()
        cycles, seen = [], set[int]()
        for vertex in range(len(self._links)):
            if vertex not in seen:
                cycles.append(cycle_through(self._links, vertex))
                seen.update(cycles[-1])
        return sorted(cycles, key=len)

    def _merge(self, cycles: list[list[int]]) -> bool:
        """Where a–b of one cycle lies beside c–d of another, a–c and b–d make them one."""
        owners = {vertex: number for number, cycle in enumerate(cycles) for vertex in cycle}
        parents = [*range(len(cycles))]

        def root(vertex: int) -> int:
            number = owners[vertex]
            while parents[number] != number:
                parents[number] = parents[parents[number]]
                number = parents[number]
            return number

        def swaps_at(a: int) -> Iterator[list[int]]:
            for c in self._neighbours[a]:
                if root(a) != root(c):
                    yield from (
                        [a, b, d, c, a] for b in self._links[a] for d in self._links[c] if self._joins(b, d)
                    )

        has_merged = False
        for cycle in cycles[:-1]:
            self._deadline.check()
            if swap := next((each for a in cycle for each in swaps_at(a)), None):
                parents[root(swap[0])] = root(swap[3])
                self._toggle_path(swap)
                has_merged = True
        return has_merged

    def _shake(self, cycle: list[int]) -> None:
        """Link a random vertex of the cycle elsewhere, and mend the cover around it."""
        a = self._chance.choice(cycle)
        if not (others := [c for c in self._neighbours[a] if c not in self._links[a]]):
            return
        c = self._chance.choice(others)
        b, d = self._chance.choice(self._links[a]), self._chance.choice(self._links[c])
        self._toggle_path([b, a, c, d])
        try:
            self._toggle_path(self._alternating_path(b, avoided=a))
        except NoCover:
            self._toggle_path([b, a, c, d])

    def _alternating_path(self, source: int, avoided: int | None = None) -> list[int]:
        """A shortest path to a vertex that lacks a link, by edges outside and inside the cover in turn."""
        self._deadline.check()
        links = self._links
        came_from: dict[_Step, _Step | None] = {(source, True): None}
        queue = [(source, True)]
        for step in queue:
            vertex, adds = step
            for other in self._neighbours[vertex] if adds else links[vertex]:
                if (other, not adds) in came_from or other == avoided or (adds and other in links[vertex]):
                    continue
                came_from[other, not adds] = step
                queue.append((other, not adds))
                if adds and len(links[other]) < (1 if other == source else 2):
                    path = _traced(came_from, queue[-1])
                    if len({frozenset(edge) for edge in pairwise(path)}) == len(path) - 1:
                        return path
        raise NoCover(sorted(vertex for vertex, adds in queue if adds))

    def _joins(self, a: int, b: int) -> bool:
        of_a, of_b = self._neighbours[a], self._neighbours[b]
        return b in of_a if len(of_a) < len(of_b) else a in of_b

    def _toggle_path(self, path: list[int]) -> None:
        for a, b in pairwise(path):
            self._toggle(a, b)

    def _toggle(self, a: int, b: int) -> None:
        change = list.remove if b in self._links[a] else list.append
        change(self._links[a], b)
        change(self._links[b], a)


def _traced(came_from: dict[_Step, _Step | None], step: _Step | None) -> list[int]:
    path = []
    while step:
        path.append(step[0])
        step = came_from[step]
    return path
