// One description of a wb-worktree call, shared by the model's tool and the panel.
/** @import { Fields, Schema } from "./types.js" */
import { ID, object } from "./arguments.js";
import { badArguments } from "./host.js";
import { flags, wb } from "./wb.js";

/**
 * The positional arguments of each verb; `?` marks those that may be left out.
 * `trust` is absent on purpose: only a person approves a repository's commands.
 * @type {Record<string, string[]>}
 */
export const VERBS = {
  list: [],
  create: ["source?", "lifetime?"],
  review: ["id"],
  validate: ["id"],
  commit: ["id", "message"],
  branch: ["id", "name"],
  handoff: ["id"],
  undo: ["id"],
  merge: ["id"],
  push: ["id"],
  pr: ["id", "title"],
  release: ["id"],
  archive: ["id"],
  restore: ["id"],
  discard: ["id", "confirm?"],
  doctor: [],
  recover: [],
};

/** @type {Schema} */
export const LIFETIME = { type: "string", enum: ["ephemeral", "managed", "permanent"], description: "Default managed" };

/** @type {Schema} */
export const SOURCE = {
  type: "string",
  enum: ["working-state", "head", "fresh"],
  description: "Start from HEAD plus uncommitted work (the default), HEAD alone, or the remote's default branch",
};

/** @type {Record<string, Schema>} */
const FLAGS = {
  token: { type: "string", description: "From review: refuse if the worktree has changed since" },
  accept: {
    type: "array",
    items: { type: "string" },
    description: "handoff, merge, push, pr: the needs_human reasons that the user has explicitly accepted",
  },
  three_way: { type: "boolean", description: "handoff: merge with uncommitted work in the same files" },
  verify: { type: "boolean", description: "handoff: acceptance must pass on the combined result" },
  owned_only: { type: "boolean", description: "handoff: deliver only the part in scope" },
  with_inherited: {
    type: "boolean",
    description: "On the user's word. commit: add their uncommitted edits. handoff: let the job's changes discard them",
  },
  keep: { type: "boolean", description: "handoff: do not archive afterwards" },
  dry_run: { type: "boolean", description: "handoff: only say what would happen" },
  all: { type: "boolean", description: "list: include every repository" },
};

export const VERB_CALL = object(
  {
    verb: { type: "string", enum: Object.keys(VERBS) },
    id: ID,
    source: SOURCE,
    lifetime: LIFETIME,
    message: { type: "string", description: "commit: the message" },
    name: { type: "string", description: "branch: its name" },
    title: { type: "string", description: "pr: the title" },
    confirm: { type: "boolean", description: "discard: true once the user has agreed to lose the work" },
    ...FLAGS,
  },
  ["verb"],
);

/**
 * @param {Fields} call Arguments that fit VERB_CALL.
 * @param {string} cwd
 */
export async function runVerb({ verb, ...args }, cwd) {
  const names = VERBS[verb].map((name) => name.replace("?", ""));
  const missing = VERBS[verb].find((name) => !name.endsWith("?") && !args[name]);
  if (missing) return badArguments(`${verb} needs ${missing}`);
  const stray = Object.keys(args).find((name) => !names.includes(name) && !(name in FLAGS));
  if (stray) return badArguments(`${verb} does not take ${stray}`);
  const words = names.filter((name) => args[name]).map((name) => (args[name] === true ? name : args[name]));
  return wb("worktree", [verb, ...flags(args, Object.keys(FLAGS)), ...(words.length ? ["--", ...words] : [])], { cwd });
}
