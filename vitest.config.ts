import { defineConfig } from "vitest/config";

/** As in the build, these files are imported as their text. */
const plugins = [
  {
    name: "text",
    transform: (text, id) => (/\.(?:md|txt)$/.test(id) ? `export default ${JSON.stringify(text)}` : null),
  },
];

// Nearly every test starts real processes, so the timeouts only catch a hang.
const project = (test) => ({ plugins, test: { testTimeout: 120_000, hookTimeout: 120_000, ...test } });

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      project({
        name: "main",
        include: ["test/**/*.test.ts"],
        exclude: ["test/clients/**", "test/browser/**"],
      }),
      project({
        name: "browser",
        include: ["test/browser/*.test.ts"],
        expect: { poll: { timeout: 20_000 } },
      }),
      project({ name: "clients", include: ["test/clients/*.test.ts"] }),
    ],
  },
});
