// The tools that let the model use wb although DSH's bash sandbox cannot.
/** @import { Agent, Call, Context, Fields, Schema, Tool } from "./types.js" */
import { ID, object } from "./arguments.js";
import { badArguments, permit, reply, sessionFolder } from "./host.js";
import { LIFETIME, runVerb, VERB_CALL } from "./verbs.js";
import { flags, wb } from "./wb.js";

/** @type {Record<string, Schema>} */
const DISPATCH_FLAGS = {
  executor: { type: "string", description: "Leave out for the user's default" },
  from: { type: "string", enum: ["auto", "head", "working-state", "fresh"] },
  lifetime: LIFETIME,
  timeout: { type: "integer", minimum: 1, description: "Seconds, default 1800" },
  retries: { type: "integer", minimum: 0, description: "Times that a failed check goes back to the executor" },
  wait_lock: { type: "boolean", description: "Queue behind a job that owns the same paths" },
  dry_run: { type: "boolean" },
  resume: { ...ID, description: "Instead of a task: give this job another turn, with message" },
  message: { type: "string" },
};

/** @type {Schema} */
const TASK = {
  type: "object",
  description:
    "{goal, context?, inputs?: [file], owned_paths?: [path], acceptance?: [shell command], notes?, command?}. " +
    "Without owned_paths only new files are in scope",
};

/** @type {Schema} */
const JOB_IDS = { type: "array", items: ID };

/**
 * The jobs that each agent was allowed to start. That approval also covers collecting, reviewing and cancelling them.
 * @type {WeakMap<Agent, string[]>}
 */
const started = new WeakMap();

/**
 * @param {Agent} agent
 * @param {Fields[]} records What wb-dispatch printed.
 */
export function noteStarted(agent, records) {
  started.set(agent, [...(started.get(agent) ?? []), ...records.flatMap((record) => record.job_id ?? [])]);
}

/**
 * @param {Context} ctx
 * @returns {Tool[]}
 */
export function jobTools(ctx) {
  /**
   * Ask for a call, showing all of its arguments, and give the folder to run it in.
   * @param {string} name
   * @param {Fields} args
   * @param {Call} call
   * @param {string[]} [covered] The jobs concerned, where having started them is approval enough.
   */
  async function admit(name, args, call, covered) {
    const cwd = sessionFolder(ctx, call.agent);
    const approved = covered?.every((id) => started.get(call.agent)?.includes(id));
    const action = `Run ${name} outside the sandbox, in ${cwd}: ${JSON.stringify(args)}`;
    await permit(ctx, call, name, approved ? undefined : action);
    return cwd;
  }

  return [
    {
      name: "wb_dispatch",
      description:
        "Give a bounded coding task to a headless agent in its own git worktree. Returns a job_id at once; " +
        "follow with wb_collect. Load the wb-exec skill first. Use this rather than wb-dispatch through bash.",
      parameters: object({
        task: TASK,
        tasks: { type: "array", items: { type: "object" }, description: "Instead of task: a batch" },
        ...DISPATCH_FLAGS,
      }),
      async run(args, call) {
        const [given, ...others] = [args.task, args.tasks, args.resume].filter(Boolean);
        if (!given || others.length) return reply(badArguments("give exactly one of task, tasks and resume"));
        const cwd = await admit("wb_dispatch", args, call);
        const argv = [...(args.resume ? [] : ["--task=-"]), ...flags(args, Object.keys(DISPATCH_FLAGS))];
        const outcome = await wb("dispatch", argv, { cwd, input: args.resume ? "" : JSON.stringify(given) });
        noteStarted(call.agent, outcome.records);
        return reply(outcome);
      },
    },
    {
      name: "wb_collect",
      description:
        "Wait for wb jobs and return each result: observed changes, violations, acceptance results, needs_human " +
        "and the path of the patch. Exit code 7 means still running.",
      parameters: object(
        {
          job_ids: JOB_IDS,
          wait: { type: "boolean", description: "Default true" },
          wait_timeout: { type: "integer", minimum: 1, description: "Seconds, default 1800" },
        },
        ["job_ids"],
      ),
      async run(args, call) {
        const cwd = await admit("wb_collect", args, call, args.job_ids);
        const argv = [...flags({ wait: true, ...args }, ["wait", "wait_timeout"]), ...args.job_ids];
        return reply(await wb("collect", argv, { cwd, signal: call.signal }));
      },
    },
    {
      name: "wb_cancel",
      description: "Stop wb jobs. What they have done so far stays in their worktrees.",
      parameters: object({ job_ids: JOB_IDS }, ["job_ids"]),
      async run(args, call) {
        const cwd = await admit("wb_cancel", args, call, args.job_ids);
        return reply(await wb("cancel", args.job_ids, { cwd }));
      },
    },
    {
      name: "wb_worktree",
      description:
        "Act on the worktree of a wb job or of subagent_worktree. review returns the patch and a token; handoff " +
        "with that token delivers the changes to this session's checkout, uncommitted; undo takes that back. " +
        "Use accept, commit, merge, push, pr and discard only when the user has asked for it.",
      parameters: VERB_CALL,
      async run(args, call) {
        const cwd = await admit("wb_worktree", args, call, args.verb === "review" ? [args.id] : undefined);
        return reply(await runVerb(args, cwd));
      },
    },
  ];
}
