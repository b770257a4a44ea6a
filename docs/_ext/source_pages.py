"""Gives each source file that the reference links to a highlighted page, with an anchor a line."""

import html
import re

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from reference_places import ROOT

_LINK = re.compile(r"/source/([\w.]+)\.html#")


def link(text, place, page):
    """The reST for a link from a page of the manual to a line of a file in the package."""
    file, line = place
    name = file.removesuffix(".py").replace("/", ".")
    return f"`{text} <{'../' * page.count('/')}source/{name}.html#line-{line}>`__"


def _pages(app):
    texts = (path.read_text(encoding="utf-8") for path in (app.srcdir / "api").rglob("*.rst"))
    formatter = HtmlFormatter(linespans="line", linenos="inline", cssclass="highlight source")
    for name in sorted({name for text in texts for name in _LINK.findall(text)}):
        file = f"{name.replace('.', '/')}.py"
        code = highlight((ROOT / file).read_text(encoding="utf-8"), PythonLexer(), formatter)
        title = html.escape(f"{ROOT.name}/{file}")
        body = f'<section><h1 class="source">{title}</h1>{code}</section>'
        yield f"source/{name}", {"title": title, "body": body}, "page.html"


def setup(app):
    app.connect("html-collect-pages", _pages)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
