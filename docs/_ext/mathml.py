"""Turns formulas into MathML as the manual is built, so that reading it needs no network."""

from docutils import nodes
from docutils.utils.math.latex2mathml import tex2mathml


def _write(translator, node):
    translator.body.append(tex2mathml(node.astext(), isinstance(node, nodes.math_block)))
    raise nodes.SkipNode


def setup(app):
    app.add_html_math_renderer("mathml", (_write, None), (_write, None))
    return {"parallel_read_safe": True, "parallel_write_safe": True}
