import { defineConfig } from "vitest/config";

// Nearly every test starts real processes, so the timeouts only catch a hang.
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      {
        test: {
          ...timeouts,
          name: "main",
          include: ["test/**/*.test.ts"],
          exclude: ["test/clients/**", "test/browser/**"],
        },
      },
      {
        test: {
          ...timeouts,
          name: "browser",
          include: ["test/browser/*.test.ts"],
          expect: { poll: { timeout: 20_000 } },
        },
      },
      { test: { ...timeouts, name: "clients", include: ["test/clients/*.test.ts"] } },
    ],
  },
});
