// subagent_worktree: a DSH sub-agent run as a wb job, so that its lease, claim and verdict are those of any job.
/** @import { Agent, Call, Config, Context, Fields, Outcome, Tool } from "./types.js" */
import { ID, object } from "./arguments.js";
import { runChild } from "./child.js";
import { accessMode, badArguments, permit, reply, sessionFolder, transcript } from "./host.js";
import { openRelay } from "./relay.js";
import { noteStarted } from "./tools.js";
import { LIFETIME, SOURCE } from "./verbs.js";
import { failure, flags, wb } from "./wb.js";

const NAME = "subagent_worktree";
const STILL_RUNNING = 7;
const FIXED_AT_START = ["owned_paths", "acceptance", "source", "lifetime"];

/**
 * The acceptance commands of each job that this tool has started. Only these jobs can be given another turn here.
 * @type {Map<string, string[]>}
 */
const acceptanceOf = new Map();

/**
 * @param {Context} ctx
 * @param {Config} config
 * @returns {Tool}
 */
export function subagentTool(ctx, config) {
  return {
    name: NAME,
    description:
      "Run a sub-agent in a new git worktree, so that it cannot disturb this checkout or other sub-agents. It does " +
      "not see this conversation. Returns its report with the observed changes, violations and needs_human verdict. " +
      "Nothing is delivered until wb_worktree handoff.",
    parameters: object(
      {
        prompt: { type: "string", pattern: "\\S", description: "The whole task, and how things stand when it is done" },
        description: { type: "string", description: "A label of a few words" },
        owned_paths: {
          type: "array",
          items: { type: "string" },
          description: 'Files, folders or globs that it may change; ["**"] for all. Without it: new files only',
        },
        acceptance: {
          type: "array",
          items: { type: "string" },
          description: "Shell commands that must pass afterwards. They run outside the sandbox, so they need approval",
        },
        source: SOURCE,
        lifetime: LIFETIME,
        timeout: { type: "integer", minimum: 1, description: "Seconds, default 1800" },
        resume: { ...ID, description: "The job_id of an earlier call: prompt is then a follow-up in that worktree" },
        run_in_background: { type: "boolean", description: "Return at once with an id for job_output and job_kill" },
      },
      ["prompt"],
    ),
    async run(args, call) {
      const { agent } = call;
      const acceptance = args.resume ? acceptanceOf.get(args.resume) : (args.acceptance ?? []);
      if (!acceptance) return reply(badArguments(`resume takes a job_id that ${NAME} returned since DSH started`));
      const fixed = args.resume && FIXED_AT_START.find((name) => name in args);
      if (fixed) return reply(badArguments(`a follow-up cannot change ${fixed}`));
      await admit(ctx, call, acceptance);
      const label = (args.description?.trim() || args.prompt.trim()).split("\n")[0].slice(0, 80);
      const job = await start(ctx, agent, args, { label, confine: config.confineSubagents !== false });
      acceptanceOf.set(job.id, acceptance);
      return args.run_in_background ? inBackground(ctx, agent, job, label) : inForeground(job, call.signal);
    },
  };
}

/**
 * DSH's own sandbox holds the sub-agent, so only what goes beyond the session's rights is put to the user.
 * @param {Context} ctx
 * @param {Call} call
 * @param {string[]} acceptance
 */
async function admit(ctx, call, acceptance) {
  const cwd = sessionFolder(ctx, call.agent);
  const examine = async () => (await wb("doctor", ["--executor=shell"], { cwd })).records[0];
  const place = await examine();
  // Setup commands count too: `npm install` runs whatever the model has written into package.json.
  const commands = [...(place.setup ?? []), ...acceptance];
  const atHome = `${cwd}/`.startsWith(`${call.agent.session.header.cwd}/`);
  const withinRights = atHome && !commands.length && accessMode(ctx, call.agent) === "workspace-write";
  const unconfined = commands.length ? `, and these commands outside the sandbox: ${JSON.stringify(commands)}` : "";
  await permit(ctx, call, NAME, withinRights ? undefined : `Run a sub-agent in a worktree of ${cwd}${unconfined}`);
  // Outside git an ordinary job runs in place, which is not what this tool promises.
  if ((place.error ? await examine() : place).is_git_repo === false) {
    reply(failure("USAGE", `${cwd} is not in a git repository`, "use the plain subagent tool", 2));
  }
}

/** @typedef {{id: string, cancel(): void, done: Promise<Outcome>}} Job */

/**
 * @param {Context} ctx
 * @param {Agent} parent
 * @param {Fields} args
 * @param {{label: string, confine: boolean}} child
 * @returns {Promise<Job>}
 */
async function start(ctx, parent, args, child) {
  const cwd = sessionFolder(ctx, parent);
  let answer = "";
  const relay = await openRelay(async (request, signal, print) => {
    const onMessage = (/** @type {Fields} */ data) => print(activity(data));
    const end = await runChild(ctx, parent, { ...request, ...child, signal, onMessage });
    answer = end.answer;
    return end.failure ? { is_error: true, result: end.failure } : { result: answer };
  });
  const task = { goal: args.prompt, owned_paths: args.owned_paths, acceptance: args.acceptance };
  const options = args.resume
    ? { resume: args.resume, message: args.prompt }
    : { task: "-", executor: "custom", from: args.source ?? "working-state", lifetime: args.lifetime };
  const argv = [...flags(options, Object.keys(options)), ...flags(args, ["timeout"])];
  // The relay exits only once the sub-agent has stopped, and WB_SLOW_TO_STOP gives it the time for that.
  const env = { ...process.env, WB_CLI: JSON.stringify(relay.argv), WB_CLI_ARGV: "[]", WB_SLOW_TO_STOP: "1" };
  const dispatched = await wb("dispatch", argv, { cwd, env, input: JSON.stringify(task) });
  if (dispatched.code !== 0) {
    await relay.close();
    throw new Error(transcript(dispatched));
  }
  noteStarted(parent, dispatched.records);
  const id = dispatched.records[0].job_id;

  async function collect() {
    let outcome;
    do outcome = await wb("collect", ["--wait", id], { env });
    while (outcome.code === STILL_RUNNING);
    await relay.close();
    const [record] = outcome.records;
    // An answer that holds no valid report is still what the parent asked for.
    if (answer && !record.result?.summary) record.answer = answer;
    return outcome;
  }
  return { id, cancel: () => wb("cancel", [id]), done: collect() };
}

/**
 * One of the sub-agent's messages as an executor's event, for wb-status, wb-logs and the token count.
 * @param {Fields} data
 */
function activity({ message, usage = {} }) {
  const content = /** @type {Fields[]} */ (message.content).flatMap((block) => {
    if (block.type === "text") return [{ text: block.text }];
    return block.type === "tool-call" ? [{ text: `${block.name}: ${block.arguments.slice(0, 500)}` }] : [];
  });
  const counts = {
    input_tokens: usage.inputTokens,
    cache_read_input_tokens: usage.cacheReadTokens,
    output_tokens: usage.outputTokens,
  };
  return { type: "assistant", message: { content, usage: counts } };
}

/**
 * @param {Job} job
 * @param {AbortSignal} signal
 */
async function inForeground({ cancel, done }, signal) {
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  return reply(await done.finally(() => signal.removeEventListener("abort", cancel)));
}

/**
 * @param {Context} ctx
 * @param {Agent} parent
 * @param {Job} job
 * @param {string} label
 */
async function inBackground(ctx, parent, { id, cancel, done }, label) {
  const ended = done.then((outcome) => {
    const { status } = outcome.records[0];
    const text = transcript(outcome);
    // DSH 0.1 reads `output`, and 0.2 `result`.
    return {
      status: status === "done" ? "completed" : status === "cancelled" ? "killed" : "failed",
      output: text,
      result: text,
    };
  });
  try {
    const jobs = ctx.get("jobs");
    if (!jobs) throw new Error("this profile has no background jobs");
    const owner = ctx.get("subagents")?.startActivation ? parent.id : parent;
    const background = jobs.start({ kind: "worktree", label, owner, run: () => ({ cancel, done: ended }) });
    return `started background job ${background} (for job_output and job_kill) in worktree ${id} (for wb_worktree)`;
  } catch (error) {
    cancel();
    await done;
    return reply(failure("DISPATCH_FAILED", String(error), "call again without run_in_background"));
  }
}
