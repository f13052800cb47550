"""The priority queue. Few priorities are in use at once, so each has a first-in, first-out bucket,
and a binary heap orders the buckets.

An item is a row of the pool, and its last word is never 0. A bucket is a chain of chunks of rows,
ended by a row whose last word is 0. A small cache finds the end of a priority's bucket. If it has
lost it, a second bucket is opened, which the heap serves after the first; so the order is right
for any number of priorities.

If the newest item is to go first, each priority has one bucket, which grows at its front. The cache
then holds a guess at the bucket's slot in the heap.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...jit.compiler import Array, inlined, kernel, record_type
from ...jit.intrinsics import prefetch
from ...limits import Budget
from .. import storage
from ..boards import copy

_CHUNK = 32  # rows
_LINK = _CHUNK - 1  # a chunk's last row leads to the next; in a free chunk, to the next free one
_PRIORITY, _PLACE, _AGE = range(3)  # a bucket's first row in the heap; its end in the cache
_AHEAD = 8  # rows
_CACHE_BITS = 10
_COUNTS = record_type("waiting", "buckets", "opened", "pool_used", "free_chunk")


class Buckets(NamedTuple):
    pool: Array
    heap: Array
    cache: Array
    counts: Any
    newest_first: bool


def empty_queue(item_words: int, rows: int, newest_first: bool, many_priorities: bool) -> Buckets:
    counts = np.zeros(1, _COUNTS)[0]
    counts["pool_used"] = _CHUNK  # so that row 0 can stand for none
    cache = storage.zeros(2**_CACHE_BITS * (64 if many_priorities else 1), 2)
    pool, heap = storage.zeros(rows, item_words), storage.zeros(2**7, 3)
    return Buckets(pool, heap, cache, counts, newest_first)


@inlined
def has_room(queue: Buckets, pushes: int) -> bool:
    counts = queue.counts
    in_pool: bool = counts.pool_used + _CHUNK * pushes <= len(queue.pool)
    return in_pool and counts.buckets + pushes <= len(queue.heap)


def with_room(queue: Buckets, pushes: int, budget: Budget) -> Buckets:
    heap = storage.with_room(queue.heap, queue.counts["buckets"] + pushes, budget)
    pool = storage.with_room(queue.pool, queue.counts["pool_used"] + _CHUNK * pushes, budget)
    return queue._replace(pool=pool, heap=heap)


def last_words(queue: Buckets) -> Iterator[int]:
    """Of all the items, in no particular order."""
    for place in queue.heap[: queue.counts["buckets"], _PLACE].tolist():
        while word := queue.pool.item(place, -1):
            yield word
            place = _after(queue.pool, place)


@inlined
def push(queue: Buckets, priority: int) -> int:
    """The row of a new item, for the caller to fill in."""
    if queue.newest_first:
        return _push_in_front(queue, priority)
    pool, end = queue.pool, queue.cache[_cache_row(queue, priority)]
    if not end[_PLACE] or end[_PRIORITY] != priority:
        end[_PRIORITY], end[_PLACE] = priority, _take_chunk(queue)
        _open_bucket(queue, priority, end[_PLACE])
    place: int = end[_PLACE]
    following = place + 1
    if following & _LINK == _LINK:
        following = _take_chunk(queue)
        pool[place + 1, 0] = following
    pool[following, -1] = 0
    prefetch(pool, (following + _AHEAD) * pool.shape[1])
    end[_PLACE] = following
    queue.counts.waiting += 1
    return place


@inlined
def _push_in_front(queue: Buckets, priority: int) -> int:
    bucket = queue.heap[_slot_of(queue, priority)]
    place: int = bucket[_PLACE] - 1
    if place & _LINK == _LINK:  # its first chunk is full
        place = _take_chunk(queue) + _LINK - 1
        queue.pool[place + 1, 0] = bucket[_PLACE]
    bucket[_PLACE] = place
    queue.counts.waiting += 1
    return place


@inlined
def _slot_of(queue: Buckets, priority: int) -> int:
    """Where the heap has the priority's one bucket, which is opened if need be."""
    heap, guess = queue.heap, queue.cache[_cache_row(queue, priority)]
    slot: int = guess[_PLACE]
    if slot >= queue.counts.buckets or heap[slot, _PRIORITY] != priority:
        slot = 0
        while slot < queue.counts.buckets and heap[slot, _PRIORITY] != priority:
            slot += 1
        if slot == queue.counts.buckets:
            end = _take_chunk(queue) + _LINK - 1
            queue.pool[end, -1] = 0
            slot = _open_bucket(queue, priority, end)
        guess[_PLACE] = slot
    return slot


@kernel
def keep_first(queue: Buckets, kept: Array, change: int) -> int:
    """Drop all but as many items as `kept` has rows, and add `change` to their priorities."""
    counts, words = queue.counts, queue.pool.shape[1]
    for row in range(len(kept)):
        kept[row, words] = pop(queue, kept[row, :words]) + change
    counts.waiting, counts.buckets, counts.pool_used, counts.free_chunk = 0, 0, _CHUNK, 0
    for row in range(len(queue.cache)):
        queue.cache[row, _PLACE] = 0
    for row in range(len(kept)):
        copy(kept[row, :words], queue.pool[push(queue, kept[row, words])])
    return 0


@inlined
def pop(queue: Buckets, item: Array) -> int:
    """Copy the first item out, and give its priority."""
    pool, first = queue.pool, queue.heap[0]
    priority: int = first[_PRIORITY]
    place = first[_PLACE]
    copy(pool[place], item)
    following = _after(pool, place)
    if following != place + 1:
        _free_chunk(queue, place)
    first[_PLACE] = following
    if not pool[following, -1]:
        _close_first_bucket(queue)
    queue.counts.waiting -= 1
    return priority


@inlined
def lookahead_row(queue: Buckets) -> int:
    """The row whose children to prefetch: the first bucket's third item, or else its end."""
    pool = queue.pool
    place = _after(pool, queue.heap[0, _PLACE])
    later = place + _AHEAD if place & _LINK < _LINK - _AHEAD else pool[place | _LINK, 0]
    prefetch(pool, later * pool.shape[1])
    return _after(pool, place) if pool[place, -1] else place


@inlined
def missed_by_prefetch(queue: Buckets, row: int) -> bool:
    """Whether the row may never be the lookahead row, as with a bucket's first two items."""
    return bool(row == queue.heap[0, _PLACE] if queue.newest_first else row & _LINK < 2)


@inlined
def _after(pool: Array, place: int) -> int:
    following: int = pool[place + 1, 0] if place + 1 & _LINK == _LINK else place + 1
    return following


@inlined
def _cache_row(queue: Buckets, priority: int) -> int:
    return (priority ^ priority >> _CACHE_BITS) & len(queue.cache) - 1


@inlined
def _open_bucket(queue: Buckets, priority: int, place: int) -> int:
    """Gives its slot in the heap. It is the youngest, so it rises only past higher priorities."""
    heap, counts = queue.heap, queue.counts
    slot: int = counts.buckets
    while slot and priority < heap[slot - 1 >> 1, _PRIORITY]:
        _move_bucket(heap, slot - 1 >> 1, slot)
        slot = slot - 1 >> 1
    heap[slot, _PRIORITY], heap[slot, _PLACE], heap[slot, _AGE] = priority, place, counts.opened
    counts.opened += 1
    counts.buckets += 1
    return slot


@inlined
def _close_first_bucket(queue: Buckets) -> None:
    heap = queue.heap
    end = queue.cache[_cache_row(queue, heap[0, _PRIORITY])]
    if end[_PLACE] == heap[0, _PLACE]:
        end[_PLACE] = 0
    _free_chunk(queue, heap[0, _PLACE])
    queue.counts.buckets -= 1
    last, slot = queue.counts.buckets, 0
    while 2 * slot + 1 < last:
        child = 2 * slot + 1
        child += _precedes(heap, child + 1, child)
        if child == last or _precedes(heap, last, child):
            break
        _move_bucket(heap, child, slot)
        slot = child
    _move_bucket(heap, last, slot)


@inlined
def _precedes(heap: Array, slot: int, other: int) -> bool:
    one, two = heap[slot], heap[other]
    return bool(
        (one[_PRIORITY] < two[_PRIORITY])
        | (one[_PRIORITY] == two[_PRIORITY]) & (one[_AGE] < two[_AGE])
    )


@inlined
def _move_bucket(heap: Array, slot: int, target: int) -> None:
    for field in range(3):
        heap[target, field] = heap[slot, field]


@inlined
def _take_chunk(queue: Buckets) -> int:
    counts = queue.counts
    chunk: int = counts.free_chunk
    if chunk:
        counts.free_chunk = queue.pool[chunk + _LINK, 0]
    else:
        chunk = counts.pool_used
        counts.pool_used += _CHUNK
    return chunk


@inlined
def _free_chunk(queue: Buckets, any_row_of_it: int) -> None:
    queue.pool[any_row_of_it | _LINK, 0] = queue.counts.free_chunk
    queue.counts.free_chunk = any_row_of_it & -_CHUNK
