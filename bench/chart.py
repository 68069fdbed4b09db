"""Draws speed ratios as bars on a logarithmic scale: wins to the right of 1, losses to the left."""

import math
from html import escape

from harness import times

WIDTH, LEFT, RIGHT, TOP, ROW = 820, 400, 60, 44, 24
TICKS = [0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 1000]
WIN, LOSS = "#2b6ca3", "#d9730d"


def draw(speedups: list[tuple[str, float]]) -> str:
    ratios = [ratio for _, ratio in speedups]
    least, most = min(0.5, *ratios), max(2, *ratios)
    bottom = TOP + ROW * len(speedups)

    def x_of(ratio: float) -> int:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * math.log(ratio / least, most / least))

    def text(x: float, y: float, anchor: str, words: str) -> str:
        return f'<text x="{x:.0f}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 34}" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(WIDTH / 2, 24, "middle", "How many times as fast permkit is (logarithmic scale)"),
    ]
    for tick in (tick for tick in TICKS if least <= tick <= most):
        colour = "#222" if tick == 1 else "#e4e4e4"
        parts.append(f'<path d="M{x_of(tick)} {TOP - 4}V{bottom}" stroke="{colour}"/>')
        parts.append(text(x_of(tick), bottom + 18, "middle", f"{tick}×"))
    for row, (label, ratio) in enumerate(sorted(speedups, key=lambda race: -race[1])):
        y = TOP + ROW * row
        bar = f"M{x_of(1)} {y}H{x_of(ratio)}v17H{x_of(1)}z"
        parts.append(text(LEFT - 12, y + 13, "end", label.replace("`", "")))
        parts.append(f'<path d="{bar}" fill="{WIN if ratio >= 1 else LOSS}"/>')
        parts.append(text(x_of(max(ratio, 1)) + 6, y + 13, "start", times(ratio)))
    return "\n".join([*parts, "</svg>\n"])
