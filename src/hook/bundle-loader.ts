import { accessSync, constants, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const loaded = new Map<string, unknown>();

/**
 * Loads one of the bundles with V8's compiled code for it, which is kept beside the bundle from its first
 * run on. Compiling is a third of a hook's own time, and Node 20 has no compile cache of its own.
 */
export function loadBundle(name: string): unknown {
  if (!loaded.has(name)) {
    const module = { exports: {} };
    const requireFromBundle = (id: string): unknown => (id.startsWith("./") ? loadBundle(id) : require(id));
    compile(join(__dirname, name)).runInThisContext()(
      module,
      Object.assign(requireFromBundle, require),
      __dirname,
    );
    loaded.set(name, module.exports);
  }
  return loaded.get(name);
}

function compile(filename: string): Script {
  const code = readFileSync(filename, "utf8");
  const source = `(function (module, require, __dirname) {${code}\n})`;
  // V8 would take a cache for any source of the same length, so the name has the hash that ends each bundle.
  const cache = `${filename}.${code.slice(code.lastIndexOf("/") + 1)}.${process.version}-${process.arch}.cache`;
  try {
    if (!existsSync(cache)) keepCompiled(source, filename, cache);
    return new Script(source, { filename, cachedData: readFileSync(cache) });
  } catch {
    // An install that cannot be written to works the same, a little slower.
    return new Script(source, { filename });
  }
}

function keepCompiled(source: string, filename: string, cache: string): void {
  accessSync(__dirname, constants.W_OK);
  // Every function, and not just those that this call happens to run.
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename });
  setFlagsFromString("--lazy");
  const draft = `${cache}.${process.pid}`;
  try {
    writeFileSync(draft, script.createCachedData());
    renameSync(draft, cache);
  } finally {
    rmSync(draft, { force: true });
  }
}
