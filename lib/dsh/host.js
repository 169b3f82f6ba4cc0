// What every tool needs from DSH: the session's folder, the user's permission, and a place in the tool list.
/** @import { Agent, Call, Context, Fields, Outcome, Tool } from "./types.js" */
import { problem } from "./arguments.js";
import { failure, isSetUp, ROOT, setUp } from "./wb.js";

/**
 * @param {Context} ctx
 * @param {Agent} agent
 * @returns {string}
 */
export function sessionFolder(ctx, { session }) {
  return ctx.get("workingDirectory")?.get(session) ?? session.header.cwd;
}

/**
 * @param {Context} ctx
 * @param {Agent} agent
 * @returns {"read-only" | "workspace-write" | "danger-full-access" | undefined}
 */
export function accessMode(ctx, { session }) {
  return ctx.get("sandboxPolicy")?.resolve({ session }).mode;
}

/**
 * Plugin code runs outside DSH's sandbox, so it asks before acting for the model, unless the session has full access.
 * On first use the same question covers installing the Python dependencies. Throws unless the call may go on.
 * @param {Context} ctx
 * @param {Call} call
 * @param {string} toolName
 * @param {string | undefined} action What needs approval, if anything does.
 */
export async function permit(ctx, { agent, callId, signal }, toolName, action) {
  const firstUse = !isSetUp();
  const reason = [action, firstUse && `First use: install wb's Python dependencies with pip into ${ROOT}.venv`]
    .filter(Boolean)
    .join("\n");
  if (reason && accessMode(ctx, agent) !== "danger-full-access") {
    const answer = await ctx.get("approval")?.request({ agent, toolName, callId, reason, signal });
    if (answer !== "allowed-once") reply(notApproved(answer ?? "unavailable", action));
  }
  if (firstUse) reply(await setUp());
}

/**
 * @param {string} answer
 * @param {string | undefined} action
 */
function notApproved(answer, action) {
  const remedy = action
    ? "start DSH with DSH_PERMISSION_MODE=danger-full-access"
    : `run once: sh '${ROOT}lib/setup.sh'`;
  const hint =
    answer === "unavailable"
      ? `nobody can be asked in this session; the user can ${remedy}`
      : "do not try another way; ask the user how to go on";
  return failure("NOT_APPROVED", `approval was ${answer}, so nothing ran`, hint, 6);
}

/** @param {Outcome} outcome */
export function transcript({ records, code }) {
  return [...records.map((record) => JSON.stringify(record)), `[exit code: ${code}]`].join("\n");
}

/**
 * A tool's answer. It is thrown where every record is an error, which DSH shows as a failed call.
 * @param {Outcome} outcome
 */
export function reply(outcome) {
  const text = transcript(outcome);
  if (outcome.records.length && outcome.records.every((record) => record.error)) throw new Error(text);
  return text;
}

/** @param {string} message */
export function badArguments(message) {
  return failure("USAGE", message, "correct the arguments and try again", 2);
}

/**
 * @param {Context} ctx
 * @param {Tool} tool
 */
export function registerTool(ctx, { run, ...tool }) {
  ctx.tools.register({
    ...tool,
    output: {
      schema: { type: "string" },
      render: (/** @type {Fields} */ _args, /** @type {string} */ text) => [{ type: "text", text }],
    },
    isConcurrencySafe: () => tool.name !== "wb_worktree",
    execute: async (/** @type {Fields} */ args, /** @type {Call} */ call) => {
      const wrong = problem(tool.parameters, args);
      if (wrong) return reply(badArguments(wrong));
      if (call.agent.session.header.delegationDepth) {
        const hint = "do the work yourself, and say in your report what is left";
        return reply(failure("RECURSION_BLOCKED", `a sub-agent cannot use ${tool.name}`, hint, 3));
      }
      return run(args, call);
    },
  });
}
