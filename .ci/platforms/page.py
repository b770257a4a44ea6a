"""``page.py MANUAL SCREENSHOT``: serves the built manual, and uses its live page as a visitor."""

import re
import shutil
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect, sync_playwright

FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *message):
        pass


def run(page, code=None):
    """What the code prints."""
    if code is not None:
        page.get_by_label("Python code").fill(code)
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("status")).to_contain_text(re.compile("Done|Failed"), timeout=300_000)
    return page.get_by_role("log").inner_text()


def visit(page, screenshot):
    printed = run(page)
    page.screenshot(path=screenshot, full_page=True)
    print(printed, page.get_by_role("status").inner_text(), f"See {screenshot}", sep="\n")
    losses = [float(loss) for loss in re.findall(r"loss (\S+)", printed)]
    assert losses[-1] < losses[0] / 5
    assert float(re.search(r"accuracy (.*)%", printed)[1]) > 95
    assert len(page.locator(".live polyline").get_attribute("points").split()) == len(losses)

    assert "ZeroDivisionError" in run(page, "1 / 0")
    page.get_by_label("Python code").fill("print('started')\nwhile True: pass")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("log")).to_contain_text("started")
    page.get_by_role("button", name="Stop").click()
    edited = "import minitorch_plus as torch\nprint('<b>', torch.arange(3) * 2)"
    assert run(page, edited).strip() == "<b> tensor([0, 2, 4])"


def main(manual, screenshot):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=manual))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site, asked = f"http://127.0.0.1:{server.server_port}/", []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.context.on("request", lambda request: asked.append(request.url))
        page.goto(site)
        visit(page, screenshot)
    assert [url for url in asked if not url.startswith(site)] == []


if __name__ == "__main__":
    main(*sys.argv[1:])
