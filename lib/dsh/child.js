// A DSH sub-agent whose writable root is a folder of our choosing.
// DSH's own sub-agent provider cannot do this: it moves the child but leaves the writable root at the parent's.
/** @import { Agent, Context, Fields, Session } from "./types.js" */
import { randomUUID } from "node:crypto";

const PROVIDER = "wb-exec";
const OUR_TOOLS = ["wb_dispatch", "wb_collect", "wb_cancel", "wb_worktree", "subagent_worktree"];
const DELEGATING = /^(subagent|workflow|ralph)/;

/** @type {WeakSet<Session>} */
const children = new WeakSet();

/**
 * Set DSH_WB_SUBAGENT in a child's shell. The launchers read it as WB_SUBAGENT, a name that DSH lets no plugin set.
 * @param {Context} ctx
 */
export function markChildShells(ctx) {
  ctx.shellEnv.register({
    name: PROVIDER,
    variables: { DSH_WB_SUBAGENT: { description: "Set in a worktree sub-agent, which may not dispatch or deliver" } },
    resolve: (/** @type {{agent?: Agent}} */ { agent }) =>
      agent && children.has(agent.session) ? { DSH_WB_SUBAGENT: "1" } : {},
  });
}

/**
 * Run one turn. When this settles, the child and all that it started have stopped.
 * @param {Context} ctx
 * @param {Agent} parent
 * @param {{cwd: string, prompt: string, label: string, confine: boolean, signal: AbortSignal,
 *   onMessage(event: Fields): void}} turn
 * @returns {Promise<{answer: string, failure?: string}>}
 */
export async function runChild(ctx, parent, { cwd, prompt, label, confine, signal, onMessage }) {
  // Through the loader, because a linked bundle cannot resolve DSH's packages itself.
  const load = (/** @type {string} */ name) => ctx.get("loader")?.import(`@deepseek-ai/${name}`);
  const [subagents, llm] = await Promise.all([load("dsh-subagent"), load("dsh-llm")]);
  const depth = subagents.resolveChildDepth(parent, 1);
  const inherited = subagents.captureDelegatedPolicyOverrides(parent);
  const policy = confine ? { ...inherited, sandboxMode: "workspace-write", permissionPreset: undefined } : inherited;
  const { agent, dispose } = await parent.ctx.agents.create({
    sessionId: randomUUID(),
    parentAgent: parent,
    signal,
    meta: { ...subagents.childSessionMeta(parent, depth, false), cwd },
    agentOptions: subagents.resolveChildAgentOptions(parent, undefined, depth),
    setup(/** @type {Context} */ scope, /** @type {Agent} */ { session }) {
      children.add(session);
      const descriptor = subagents.snapshotSubagentDescriptor({ mode: "one-shot", provider: PROVIDER, label });
      session.append("subagent/descriptor", descriptor);
      subagents.appendDelegatedPolicyOverrides(session, policy);
      subagents.applyChildComposition(scope, parent, { toolFilter: { deny: OUR_TOOLS } });
      scope.tools.guard(({ name }) => (DELEGATING.test(name) ? "a worktree sub-agent cannot delegate" : undefined));
      scope.on("session/event", (source, event) => {
        if (source === session && event.type === "assistant/message") onMessage(event.data);
      });
    },
  });
  const cancel = () => agent.cancel({ kind: "parent" });
  try {
    signal.throwIfAborted();
    signal.addEventListener("abort", cancel);
    agent.followup(llm.createUserMessage({ content: [{ type: "text", text: prompt }], source: { kind: "user" } }));
    await agent.whenIdle();
    const events = agent.session.snapshotEvents();
    const blocks = /** @type {Fields[]} */ (subagents.finalAssistantOutput(events) ?? []);
    const answer = blocks.map((block) => (block.type === "text" ? block.text : "")).join("");
    const reason = events.findLast((event) => event.type === "turn/end")?.data.reason;
    if (reason?.kind === "completed") return { answer };
    return { answer, failure: `the sub-agent's turn ended early: ${reason?.error?.message ?? reason?.kind}` };
  } finally {
    signal.removeEventListener("abort", cancel);
    await dispose();
  }
}
