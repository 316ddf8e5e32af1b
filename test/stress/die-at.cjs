// Preloaded into lembra: kills it at its DIE_AT-th call that changes a file, halfway through if that is a write.
const fs = require("node:fs");

let left = Number(process.env.DIE_AT);
for (const name of ["writeFileSync", "renameSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (target, data, ...rest) => {
    if (target === 1 || target === 2 || --left > 0) return real(target, data, ...rest);
    if (name === "writeFileSync") real(target, data.slice(0, data.length / 2));
    return process.kill(process.pid, "SIGKILL");
  };
}
