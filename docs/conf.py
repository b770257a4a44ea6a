"""Sphinx settings. The API reference is written to ``api/`` at the start of each build."""

import gc
import os
import sys
from pathlib import Path

DOCS = Path(__file__).parent
sys.path[:0] = [str(DOCS.parent), str(DOCS.parent / "tests"), str(DOCS / "_ext")]
os.environ["MINITORCH_KERNELS"] = "reference"  # the calls that the pages watch compile nothing

import minitorch_plus  # noqa: E402

project = "minitorch_plus"
release = minitorch_plus.__version__
copyright = "the minitorch_plus contributors"
extensions = ["live_page", "example_plot", "mathml", "shared_sidebar", "source_pages"]
exclude_patterns = ["_build"]
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = project
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_math_renderer = "mathml"
html_copy_source = False
html_domain_indices = False


def write_reference(app):
    """Leaves unchanged pages alone, so that a second build is quick."""
    from reference_pages import pages

    wanted = {DOCS / "api" / f"{name}.rst": text for name, text in pages().items()}
    for stale in set((DOCS / "api").rglob("*.rst")) - wanted.keys():
        stale.unlink()
    for path, text in wanted.items():
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")


def setup(app):
    gc.set_threshold(200_000)  # a build makes millions of nodes, and most of them stay
    app.connect("builder-inited", write_reference)
