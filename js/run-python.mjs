// For the build: runs a script in Pyodide under Node.js, since only its own Python can write its
// bytecode. The script finds FOLDER as its working directory.
// Usage: node run-python.mjs PYODIDE_FOLDER STANDARD_LIBRARY SCRIPT FOLDER TASK
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [indexURL, stdLibURL, script, folder, task] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${indexURL}/pyodide.mjs`));
try {
  const pyodide = await loadPyodide({ indexURL, stdLibURL, env: { PYTHONHASHSEED: "0" } });
  pyodide.mountNodeFS("/job", folder);
  pyodide.FS.chdir("/job");
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
  await pyodide.globals.get(task)();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
