"""inversions: put the values into a row of free places, smallest first.

The places that stay free are for greater values, so v leaves table[v] of them to its left. If v
lands at place p, then v + table[v] - p smaller values stand to its right, and that is entry p of
the answer. A Fenwick tree counts the free places. Time: O(N log N).
"""

from __future__ import annotations

import sys


def take_place(tree: list[int], skip: int) -> int:
    """Takes the free place that has `skip` free places before it."""
    place = 0
    step = len(tree) // 2
    while step > 0:
        if tree[place + step] <= skip:
            place += step
            skip -= tree[place]
        else:
            tree[place + step] -= 1  # the place that we take is among those it counts
        step //= 2
    return place


def main() -> None:
    table = [int(word) for word in sys.stdin.read().split()]
    # tree[i] says how many are free among the i & -i places before place i.
    tree = [i & -i for i in range(2 ** len(table).bit_length())]
    answer = [0] * len(table)
    for value, entry in enumerate(table):
        place = take_place(tree, entry)
        answer[place] = value + entry - place
    print(" ".join(map(str, answer)))


main()
