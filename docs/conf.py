"""Sphinx settings."""

import minitorch_plus

project = "minitorch_plus"
release = minitorch_plus.__version__
copyright = "the minitorch_plus contributors"
extensions = ["sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["_build"]
html_theme = "furo"
