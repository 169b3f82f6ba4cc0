// A row of the panel: a worktree's record, or a job that has none, and the words for its state.
/** @import { Fields } from "../types.js" */
import { h } from "./view.js";

const LIVE = ["queued", "running", "stalled"];

/** @type {Record<string, string>} */
const REASONS = {
  failed: "The executor failed",
  timeout: "The job ran out of time",
  cancelled: "The job was cancelled",
  out_of_scope_writes: "Files outside the task's scope changed",
  blocked: "The executor was blocked",
  failing_tests: "A check failed",
  no_changes: "Nothing changed",
  no_report: "There is no report and no acceptance command",
  source_changed: "A file that the job owns changed in your checkout meanwhile",
  sensitive_files: "The job wrote files that look like secrets",
  unrecorded_changes: "Some work cannot be held in a patch",
};

/** @type {Record<string, [string, string]>} */
const BY_STATUS = {
  queued: ["Queued", "plain"],
  running: ["Running", "busy"],
  stalled: ["Stalled", "warn"],
  failed: ["Failed", "bad"],
  timeout: ["Timed out", "bad"],
  cancelled: ["Cancelled", "plain"],
};

/** @param {string} reason */
export function explain(reason) {
  return REASONS[reason] ?? reason;
}

/**
 * Newest first. `state` is absent for a job that waits for its worktree, or that runs in place.
 * @param {Fields} overview
 * @returns {Fields[]}
 */
export function itemsOf({ worktrees, jobs, cwd }) {
  const byId = new Map(worktrees.map((/** @type {Fields} */ worktree) => [worktree.id, worktree]));
  for (const job of jobs) {
    const here = `${cwd}/`.startsWith(`${job.cwd}/`);
    if (!byId.has(job.job_id) && !(here && (LIVE.includes(job.status) || !job.isolated))) continue;
    const worktree = byId.get(job.job_id) ?? { id: job.job_id, created: job.created };
    byId.set(job.job_id, { ...worktree, job: { ...job, ...worktree.job, status: job.status } });
  }
  return [...byId.values()]
    .reverse()
    .map((item) => ({
      ...item,
      title: item.job?.goal?.trim().split("\n")[0] ?? item.branch ?? `Worktree ${item.id.slice(0, 8)}`,
      live: LIVE.includes(item.job?.status),
    }))
    .sort((a, b) => String(b.created).localeCompare(a.created));
}

/**
 * @param {Fields} item
 * @returns {[label: string, tone: string]}
 */
function standing({ state, delivered, job, live }) {
  if (state === "damaged") return ["Damaged", "bad"];
  if (live) return BY_STATUS[job.status];
  if (delivered) return ["Delivered", "plain"];
  if (job?.status in BY_STATUS) return BY_STATUS[job.status];
  if (state === "archived") return ["Archived", "plain"];
  if (state === "released") return ["No changes", "plain"];
  if (!job) return ["Open", "plain"];
  if (job.reasons?.length) return ["Needs you", "warn"];
  return [job.verified ? "Verified" : "Done", "good"];
}

/** @param {Fields} item */
export function badge(item) {
  const [label, tone] = standing(item);
  return h("span.badge", { "data-tone": tone }, label);
}

/** @param {string} [timestamp] */
export function age(timestamp) {
  const minutes = Math.floor((Date.now() - Date.parse(timestamp ?? "")) / 60_000);
  if (Number.isNaN(minutes)) return "";
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1440)} days ago`;
}
