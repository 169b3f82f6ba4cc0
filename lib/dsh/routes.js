// The panel's routes. They are all on DSH's authenticated connection, which checks the cookie, Origin and Host.
/** @import { Context, Fields, Outcome, Schema } from "./types.js" */
import { readdirSync } from "node:fs";
import { readFile, realpath } from "node:fs/promises";
import { join } from "node:path";
import { ID, object, problem } from "./arguments.js";
import { badArguments } from "./host.js";
import { runVerb, VERB_CALL } from "./verbs.js";
import { ROOT, setUp, wb } from "./wb.js";

const PREFIX = "/api/wb-exec";
const PANEL = join(ROOT, "lib/dsh/panel");
const ONE_JOB = object({ id: ID }, ["id"]);

/** @type {Record<string, [Schema, (args: Fields, cwd: string) => Promise<Outcome>]>} */
const ACTIONS = {
  overview: [object({}), (_, cwd) => overview(cwd)],
  result: [ONE_JOB, ({ id }, cwd) => wb("collect", [id], { cwd })],
  cancel: [ONE_JOB, ({ id }, cwd) => wb("cancel", [id], { cwd })],
  worktree: [VERB_CALL, runVerb],
  setup: [object({}), setUp],
};

const CALL = object(
  {
    action: { type: "string", enum: Object.keys(ACTIONS) },
    cwd: { type: "string", pattern: "^/" },
    args: { type: "object" },
  },
  ["action", "cwd", "args"],
);

/** @param {Context} ctx */
export function registerRoutes(ctx) {
  /** @type {(name: string, method: string, fetch: (request: Request) => Promise<Response>) => void} */
  const route = (name, method, fetch) =>
    ctx.connection.fetch.register({ path: `${PREFIX}/${name}`, methods: [method], requestBody: "buffered", fetch });

  route("call", "POST", async (request) => {
    const { records } = await answer(await request.json().catch(() => null));
    return Response.json(records[0] ?? {});
  });
  for (const name of readdirSync(PANEL)) {
    const type = name.endsWith(".css") ? "text/css" : "text/javascript";
    const headers = { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-cache" };
    route(name, "GET", async () => new Response(await readFile(join(PANEL, name), "utf8"), { headers }));
  }
}

/** @param {Fields} call */
async function answer(call) {
  const wrong = problem(CALL, call) ?? problem(ACTIONS[call.action][0], call.args);
  return wrong ? badArguments(wrong) : ACTIONS[call.action][1](call.args, call.cwd);
}

/**
 * @param {string} cwd
 * @returns {Promise<Outcome>}
 */
async function overview(cwd) {
  const both = await Promise.all([wb("worktree", ["list"], { cwd }), wb("jobs", ["--limit=200"], { cwd })]);
  const [worktrees, jobs] = both.map(({ records }) => records);
  const failed = both.find(({ code }) => code !== 0);
  return failed ?? { code: 0, records: [{ worktrees, jobs: jobs[0].jobs, cwd: await realpath(cwd) }] };
}
