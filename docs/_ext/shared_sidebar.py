"""Works out the sidebar once for all the pages that it doesn't list, where it is the same."""

_sidebars = {}


def _share(app, page, template, context, doctree):
    if page.startswith("source/") or "orphan" in app.env.metadata.get(page, {}):
        folder, render = page.rpartition("/")[0], context["toctree"]

        def toctree(**options):
            if folder not in _sidebars:
                _sidebars[folder] = render(**options)
            return _sidebars[folder]

        context["toctree"] = toctree


def setup(app):
    app.connect("html-page-context", _share, priority=100)  # before the theme asks
    return {"parallel_read_safe": True, "parallel_write_safe": True}
