# WebAssembly, in Pyodide under Node.js. It has 32 bits, and no threads, processes or compiler.

need node "install Node.js 20 or later, with npm"

set_up() {
  python docs/_ext/live_page.py "$home" micropip pytest typing_extensions
}

check() {
  python -m pip wheel -q --no-deps -w "$home" .
  select_tests tests/serialization/test_model_files.py tests/memory tests/profiler
  node .ci/platforms/pyodide.mjs "$home" "${tests[@]}" -k "not threads"
}
