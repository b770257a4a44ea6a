"""An explanation as a picture: kernels run down the page, and buffers arc between them."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from xml.sax.saxutils import escape

from ._entry import Entry

COLOURS = {"fused": "#d3f0d9", "tuned": "#d6e4fa", "eager": "#e9e9e9"}
WIDTH, ARCS, LINE, GAP, LETTERS = 470, 150, 16, 8, 62


def draw(kernels: Sequence[Entry]) -> str:
    """SVG. A dashed line marks each return to Python."""
    parts, top = list[str](), GAP
    made: dict[tuple[int | None, str], float] = {}  # the height of each buffer's last writer
    for number, entry in enumerate(kernels):
        if number and (entry.stretch is None or entry.stretch != kernels[number - 1].stretch):
            parts.append(f'<path d="M0 {top}h{WIDTH + ARCS}" stroke="#999" stroke-dasharray="4"/>')
            top += GAP
        lines = textwrap.wrap(str(entry), LETTERS, subsequent_indent=" " * 8)
        height = LINE * len(lines) + GAP
        parts.append(
            f'<rect x="{GAP}" y="{top}" width="{WIDTH}" height="{height}" rx="5" '
            f'fill="{COLOURS[entry.kind]}" stroke="#555"/>'
        )
        for row, line in enumerate(lines, 1):
            parts.append(f'<text x="{2 * GAP}" y="{top + row * LINE}">{escape(line)}</text>')
        for name in entry.reads:
            if (start := made.get((entry.stretch, name))) is not None:
                parts.append(_arc(start, top + height / 3))
        made.update({(entry.stretch, name): top + 2 * height / 3 for name in entry.writes})
        top += height + GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH + ARCS}" height="{top}" '
        'font-family="monospace" font-size="12" xml:space="preserve">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>'
    )


def _arc(start: float, end: float) -> str:
    side, start, end = GAP + WIDTH, round(start), round(end)
    bulge = side + min(20 + (end - start) // 2, ARCS)
    curve = f"M{side} {start}C{bulge} {start} {bulge} {end} {side} {end}"
    tip = f"M{side} {end}l7 -4v8z"
    return f'<path d="{curve}" fill="none" stroke="#555"/><path d="{tip}" fill="#555"/>'
