"""cards: note which book holds each card, then look up each book's title.

The titles are distinct, so one number for each is enough. Time: O(n) expected.
"""

import sys


def main() -> None:
    n = int(sys.stdin.readline())  # input() is several times slower
    titles: list[str] = []
    holder_of: dict[str, int] = {}
    for book in range(1, n + 1):
        title, card = sys.stdin.readline().split()
        titles.append(title)
        holder_of[card] = book
    print("\n".join(str(holder_of[title]) for title in titles))


main()
