"""championship: a stands before b if a + b < b + a.

Otherwise swapping two neighbours would give a smaller string. A plain sort is wrong: "ba" must
stand before "b". Time: O(N log N) comparisons.
"""

from functools import cmp_to_key


def main() -> None:
    n = int(input())
    names = [input().strip() for _ in range(n)]

    def compare(a: int, b: int) -> int:
        a_first, b_first = names[a] + names[b], names[b] + names[a]
        return (a_first > b_first) - (a_first < b_first)

    for team in sorted(range(n), key=cmp_to_key(compare)):
        print(team + 1)


main()
