// node pyodide.mjs FOLDER PYTEST-ARGUMENT...
// Installs our wheel with micropip, and tests it. The folder holds Pyodide and all the wheels.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, ...options] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const python = await loadPyodide();
python.mountNodeFS("/wheels", folder);
python.mountNodeFS("/checkout", process.cwd());
const others = readdirSync(folder).filter((name) => /^(?!minitorch_plus).*\.whl$/.test(name));
await python.loadPackage(others.map((name) => join(folder, name)), { messageCallback() {} });

python.globals.set("options", python.toPy(options));
process.exitCode = await python.runPythonAsync(`
import glob, os, micropip, pytest

# With no index to ask, this fails if the wheel requires anything more here.
await micropip.install("emfs:" + glob.glob("/wheels/minitorch_plus-*")[0], index_urls=[])
import minitorch_plus  # the installed one, before pytest puts the checkout on the path

os.chdir("/checkout")
int(pytest.main(["--capture=sys", "-p", "no:faulthandler", *options]))
`);
