# The manual's live page, in headless Chromium. It leaves a screenshot in $home.

need_debian chromium chromium

set_up() {
  python -m pip install -q --no-compile --target "$home" playwright
}

check() {
  if [ ! -e docs/_build/html/_static/live/runtime/wheels.json ]; then
    echo "This needs the manual, built where npm is installed: tox -e docs" >&2 && exit 1
  fi
  PYTHONPATH=$home python .ci/platforms/page.py docs/_build/html "$home/screenshot.png"
}
