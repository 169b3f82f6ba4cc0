// /worktree: wb-worktree for a person in a DSH session. The user typed it, so it needs no approval.
/** @import { Agent, Context, Fields } from "./types.js" */
import { sessionFolder } from "./host.js";
import { setUp, wb } from "./wb.js";

const HELP = `/worktree takes these verbs:
  list [--all]
  create [working-state|head|fresh] [ephemeral|managed|permanent]
  review <id> · validate <id>
  handoff <id> [--three-way] [--verify] [--owned-only] [--with-inherited] [--accept <reasons>] [--keep] [--dry-run]
  undo <id>
  commit <id> <message> · branch <id> <name> · merge <id> · push <id> · pr <id> <title>
  release <id> · archive <id> · restore <id> · discard <id> confirm
  doctor · recover · gc · warm · trust · setup`;

// commit and pr take the rest of the line as text, after the id and any of these flags.
const WITH_TEXT = /^((?:commit|pr)\s+\S+(?:\s+--(?:(?:token|accept)[= ]\S+|with-inherited))*)\s+(.+)$/s;
const PATCH_LIMIT = 100_000;

/** @param {Context} ctx */
export function registerCommand(ctx) {
  ctx.commands.register({
    name: "worktree",
    description: "List, review, hand off and archive wb's worktrees",
    input: { hint: "list | create | review <id> | handoff <id> | help" },
    async handler(/** @type {{agent: Agent, rawInput: string}} */ { agent, rawInput }) {
      const argv = split(rawInput.trim() || "list");
      const [verb] = argv;
      if (argv.length < 3 && (verb === "help" || argv.includes("--help"))) return { kind: "success", text: HELP };
      const cwd = sessionFolder(ctx, agent);
      const { code, records } = await (verb === "setup" ? setUp() : wb("worktree", argv, { cwd }));
      return { kind: code === 0 ? "success" : "error", text: describe(verb, records) };
    },
  });
}

/** @param {string} line */
function split(line) {
  const [, head, text] = WITH_TEXT.exec(line) ?? [];
  return head ? [...head.split(/\s+/), "--", text.replace(/^"([^"]*)"$|^'([^']*)'$/, "$1$2")] : line.split(/\s+/);
}

/**
 * DSH shows the first line and folds the rest away, so the first says what happened.
 * @param {string} verb
 * @param {Fields[]} records
 */
function describe(verb, records) {
  const [first] = records;
  if (verb === "list" && !first?.error) {
    const count = `${records.length || "No"} worktree${records.length === 1 ? "" : "s"}`;
    return [count, ...records.map((record) => (record.error ? record.message : row(record)))].join("\n");
  }
  if (first.error) return `${first.error}: ${first.message}\n${first.hint.replaceAll("wb-worktree ", "/worktree ")}`;
  const { ok, id, patch = "", ...rest } = first;
  const cut = patch.length > PATCH_LIMIT ? "\n… The Worktrees panel shows the rest." : "";
  const heading = `${[verb, id].filter(Boolean).join(" ")}: ${ok ? "done" : "needs attention"}`;
  return [heading, ...Object.entries(rest).flatMap(field), patch.slice(0, PATCH_LIMIT) + cut].join("\n").trimEnd();
}

/** @param {Fields} worktree */
function row({ id, state, lifetime, branch, job }) {
  const verdict = job && [job.status, ...job.reasons, ...(job.verified ? ["verified"] : [])].join(", ");
  return [id, state, lifetime, branch ?? "detached", verdict, job?.goal.split("\n")[0].slice(0, 80)]
    .filter(Boolean)
    .join("  ");
}

/**
 * A record's field as lines of text. Empty ones are left out.
 * @param {[string, unknown]} entry
 * @returns {string[]}
 */
function field([name, value]) {
  if (value === null || value === false || value === "") return [];
  if (typeof value !== "object") return [`${name}: ${value}`];
  const lines = Array.isArray(value)
    ? value.flatMap((item) => (typeof item === "object" ? Object.entries(item).flatMap(field) : [String(item)]))
    : Object.entries(value).flatMap(field);
  return lines.length ? [`${name}:`, ...lines.map((line) => `  ${line}`)] : [];
}
