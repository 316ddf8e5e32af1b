import { symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { startPanel } from "./support/panel.ts";
import { createRepo, item } from "./support/repo.ts";

async function serve(repo, options) {
  const { url } = await startPanel(repo, "lembra", options);
  // Not fetch, which sets Host itself and tidies the path.
  const send = (path, body, headers) =>
    new Promise((done, fail) => {
      const method = body === undefined ? "GET" : "POST";
      const own = { authorization: `Bearer ${url.searchParams.get("token")}`, ...headers };
      request(
        { host: url.hostname, port: url.port, path, method, headers: own, agent: false },
        async (response) =>
          done({ status: response.statusCode, headers: response.headers, body: await text(response) }),
      )
        .on("error", fail)
        .end(typeof body === "string" ? body : JSON.stringify(body));
    });
  return { url, send };
}

test("only the holder of the token, on the panel's own address, is answered", async () => {
  const repo = createRepo(item("a", {}));
  const { url, send } = await serve(repo);
  expect(url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w{48}$/);
  const before = repo.snapshot();
  const attempts = [
    { authorization: "" },
    { authorization: `Bearer ${"0".repeat(48)}` },
    { host: `rebound.test:${url.port}` },
    { origin: "http://other.test" },
    { origin: "null" },
  ];
  const answers = await Promise.all(attempts.map((headers) => send("/api/remove", { ref: "a" }, headers)));
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 403, 403, 403]);
  expect(repo.snapshot()).toEqual(before);
  expect((await send("/api/remove", { ref: "a" }, { origin: url.origin })).status).toBe(200);
  expect((await send("/")).headers["content-security-policy"]).toMatch(
    /default-src 'none'; script-src 'self';/,
  );
  expect(repo.attempt(["panel", "--no-open", "--port", url.port])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is in use"),
  });
});

test("bad requests get a clear error, and nothing outside the repository is read or written", async () => {
  const repo = createRepo();
  writeFileSync(join(repo.sandbox.base, "secret.md"), "---\nkind: rule\n---\n# SECRET\n");
  symlinkSync(repo.sandbox.base, repo.path("link"));
  const { send } = await serve(repo);
  const cases = [
    ["/api/record", "{oops", 400],
    ["/api/record", { kind: "rule" }, 400],
    ["/api/constructor", {}, 404],
    ["/../lembra.cjs", undefined, 404],
    ["/..%2flembra.cjs", undefined, 404],
    ["/api/inspect", { ref: "../secret.md" }, 404],
    ["/api/record", { kind: "rule", title: "x", squad: ".." }, 404],
    ["/api/tryScope", { files: [".."], forbid: ["SECRET"] }, 400],
    ["/api/tryScope", { files: ["link/secret.md"], forbid: ["SECRET"] }, 200],
    ["/api/check", { paths: ["link/secret.md"], try: ["SECRET"] }, 400],
    ["/api/preview", { path: "../secret.md" }, 400],
  ];
  for (const [path, body, status] of cases)
    expect(await send(path, body), path).toMatchObject({
      status,
      body: expect.not.stringContaining("# SECRET"),
    });
  expect((await send("/api/record", "{}", { "content-length": 3_000_000 })).status).toBe(413);
});

test("what is recorded there is a person's, even if an agent's shell started the panel", async () => {
  const { send } = await serve(createRepo(), { env: { CLAUDE_CODE_SESSION_ID: "s1" } });
  expect(JSON.parse((await send("/api/record", { kind: "rule", title: "x" })).body).item).toMatchObject({
    status: "active",
    origin: "panel",
  });
});
