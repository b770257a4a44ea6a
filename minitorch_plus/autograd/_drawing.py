"""Graphviz source that a notebook shows as a picture."""

from __future__ import annotations


class Drawing(str):
    """Text in the DOT language."""

    def _repr_svg_(self) -> str | None:
        """The picture; None, for the notebook to show the text, if Graphviz can't draw it."""
        import subprocess  # slow to import, and seldom needed

        try:
            done = subprocess.run(
                ["dot", "-Tsvg"], input=self.encode(), capture_output=True, check=True, timeout=60
            )
        except (OSError, subprocess.SubprocessError):
            return None
        return done.stdout.decode()
