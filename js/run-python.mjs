// For the build: runs a script in Pyodide under Node.js, since only its own Python can write its
// bytecode. The script finds FOLDER as its working directory.
// Usage: node run-python.mjs PYODIDE_FOLDER STANDARD_LIBRARY SCRIPT FOLDER TASK
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [indexURL, stdLibURL, script, folder, task] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${indexURL}/pyodide.mjs`));
try {
  // Tracebacks keep their lines but lose their columns, which weigh a quarter of the bytecode.
  const args = ["-X", "no_debug_ranges"];
  const pyodide = await loadPyodide({ indexURL, stdLibURL, args, env: { PYTHONHASHSEED: "0" } });
  pyodide.mountNodeFS("/job", folder);
  pyodide.FS.chdir("/job");
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
  await pyodide.globals.get(task)();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
