"""Turns formulas into MathML as the manual is built, so that reading it needs no network."""

from docutils import nodes
from docutils.utils.math import MathError
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx.util import logging


def _write(translator, node):
    try:
        translator.body.append(tex2mathml(node.astext(), isinstance(node, nodes.math_block)))
    except MathError as error:  # a parallel build would swallow it, and leave pages out
        logging.getLogger(__name__).warning("%s: %s", node.astext(), error, location=node)
    raise nodes.SkipNode


def setup(app):
    app.add_html_math_renderer("mathml", (_write, None), (_write, None))
    return {"parallel_read_safe": True, "parallel_write_safe": True}
