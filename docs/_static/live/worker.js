// Runs the visitor's Python on a thread of its own, so that the page stays alive and can stop it.

const inRuntime = (name) => new URL(`runtime/${name}`, import.meta.url).href;

async function start() {
  const listing = await fetch(inRuntime("wheels.json"));
  if (!listing.ok) throw new Error("This copy of the manual was built without npm, so it has no Python.");
  const { loadPyodide } = await import(inRuntime("pyodide.mjs"));
  const packages = (await listing.json()).map(inRuntime);
  const python = await loadPyodide({ packages });
  for (const stream of ["setStdout", "setStderr"]) {
    const decoder = new TextDecoder();
    python[stream]({
      isatty: true,
      write(bytes) {
        postMessage({ text: decoder.decode(bytes, { stream: true }) });
        return bytes.length;
      },
    });
  }
  return python.runPython(`
import linecache, sys, traceback

def run(source, name="<editor>"):
    linecache.cache[name] = len(source), None, source.splitlines(True), name
    try:
        exec(compile(source, name, "exec"), {"__name__": "__main__"})
        return True
    except BaseException as error:
        traceback.print_exception(error.with_traceback(error.__traceback__.tb_next))
        return False
    finally:
        sys.stdout.flush()
        sys.stderr.flush()

run`);
}

let started;
onmessage = async ({ data: source }) => {
  try {
    const run = await (started ??= start());
    postMessage({ state: "running" });
    postMessage({ state: run(source) ? "done" : "failed" });
  } catch (error) {
    postMessage({ text: `${error.message}\n`, state: "broken" });
  }
};
