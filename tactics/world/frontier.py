"""The queue of a cheapest-first search."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

_NUMBER_BITS: Final = 28
_NUMBER_MASK: Final = (1 << _NUMBER_BITS) - 1


@final
class Frontier:
    """A binary heap of numbers, such as squares, by cost. Unlike `heapq`, it boxes nothing."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self._heap = vec[i64]()

    def least_cost(self) -> i64:
        return self._heap[0] >> _NUMBER_BITS

    def push(self, cost: i64, number: i64) -> None:
        item = cost << _NUMBER_BITS | number
        at = self.count
        self.count += 1
        if at == len(self._heap):
            self._heap = append(self._heap, item)
        heap = self._heap
        while at > 0:
            parent = (at - 1) >> 1
            if heap[parent] <= item:
                break
            heap[at] = heap[parent]
            at = parent
        heap[at] = item

    def pop(self) -> i64:
        """Removes the cheapest number and gives it."""
        heap = self._heap
        number = heap[0] & _NUMBER_MASK
        self.count -= 1
        count = self.count
        item = heap[count]
        at: i64 = 0
        child: i64 = 1
        while child < count:
            if child + 1 < count and heap[child + 1] < heap[child]:
                child += 1
            if item <= heap[child]:
                break
            heap[at] = heap[child]
            at = child
            child = 2 * at + 1
        heap[at] = item
        return number
