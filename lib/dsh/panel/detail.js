// One job or worktree: its verdict, its checks and its diff.
/** @import { ReactNode } from "react" */
/** @import { Fields } from "../types.js" */
import { Actions } from "./actions.js";
import { Diff } from "./diff.js";
import { badge, explain } from "./items.js";
import { ask, button, h, icon, React, visible } from "./view.js";

/** @param {{item: Fields, cwd: string, refresh(): void}} props */
export function Detail({ item, cwd, refresh }) {
  const { id, job, live, state } = item;
  const [shown, setShown] = React.useState(/** @type {Fields | null} */ (null));
  const [validation, setValidation] = React.useState(/** @type {Fields | null} */ (null));
  const [round, reload] = React.useReducer((count) => count + 1, 0);
  // The diff is not polled: it must stay what the user is reading, because the actions carry its token.
  React.useEffect(() => {
    let current = true;
    const reviewable = !live && (state === "active" || state === "archived");
    Promise.all([
      reviewable ? ask("worktree", cwd, { verb: "review", id }) : undefined,
      job && !live ? ask("result", cwd, { id }) : undefined,
    ]).then(
      ([review, collected]) => current && setShown({ review, result: collected?.result, token: collected?.token }),
    );
    return () => {
      current = false;
    };
  }, [live, round, state === "damaged", state === "creating"]);

  /** @param {Fields} answer */
  function onDone(answer) {
    if (answer.checks && answer.token) setValidation(answer);
    refresh();
    reload();
  }
  const review = shown?.review?.error ? undefined : shown?.review;
  const result = shown?.result;
  const checks = validation?.checks ?? result?.acceptance;
  const outdated = review && review.token !== (validation?.token ?? shown?.token);
  const doubt = outdated
    ? "The worktree has changed since these checks ran."
    : (validation ?? result)?.unverified_reason;
  const violations = review?.violations ?? result?.violations ?? [];
  const facts = [item.branch, item.from && `from ${item.from}`, item.lifetime, job?.executor].filter(Boolean);
  return h(
    "section.detail",
    { "aria-label": "Details" },
    h(
      "div.scroll",
      { tabIndex: 0 },
      h("h3", null, item.title),
      h("p.meta", null, badge(item), h("code", { title: item.path }, id), facts.join(" · ")),
      item.problem && callout("bad", `This worktree is damaged: ${item.problem}.`),
      live && activity(job),
      !live && !shown && h("p.quiet", { role: "status" }, "Loading…"),
      !live && !item.delivered && verdict(review?.reasons ?? result?.needs_human.reasons, violations, review, result),
      !live && result?.summary && part("Executor's summary", h("p.prose", null, result.summary)),
      !live &&
        checks?.length > 0 &&
        part("Acceptance", h("div", null, checks.map(check), doubt && callout("warn", doubt))),
      shown?.review?.error &&
        part("Changes", callout("bad", shown.review.message, h("div", null, button("Try again", reload)))),
      !live &&
        review &&
        part(
          `Changes (${review.changed_files.length})`,
          review.patch ? h(Diff, { patch: review.patch, violations }) : h("p.quiet", null, "No file has changed."),
        ),
      !state && result && part("Changed in place", paths(result.changed_files_git)),
    ),
    h(Actions, { item, cwd, review, onDone }),
  );
}

/** @param {Fields} job */
function activity({ elapsed_s, activity }) {
  const heading = elapsed_s ? `Activity (${Math.round(elapsed_s)} s so far)` : "Activity";
  return part(heading, h("pre.output", null, activity || "Waiting for output…"));
}

/**
 * @param {string} heading
 * @param {ReactNode} content
 */
function part(heading, content) {
  return h("div", null, h("h4", null, heading), content);
}

/**
 * @param {string} tone
 * @param {string} heading
 * @param {ReactNode} [content]
 */
function callout(tone, heading, content) {
  return h("div.callout", { "data-tone": tone }, h("strong", null, heading), content);
}

/** @param {string[]} [names] */
function paths(names = []) {
  return names.map((name) => h("code.path", { key: name }, visible(name)));
}

/**
 * @param {string[] | undefined} reasons
 * @param {string[]} violations
 * @param {Fields} [review]
 * @param {Fields} [result]
 */
function verdict(reasons, violations, review, result) {
  if (!reasons?.length) return null;
  /** @type {Record<string, string[]>} */
  const evidence = {
    out_of_scope_writes: violations,
    sensitive_files: (review ?? result)?.sensitive_files,
    unrecorded_changes: (review ?? result)?.unrecorded_changes,
    [reasons.includes("failed") ? "failed" : "blocked"]: result?.blockers,
  };
  const rows = reasons.map((reason) => h("li", { key: reason }, explain(reason), paths(evidence[reason])));
  return callout("warn", "Needs your decision", h("ul", null, rows));
}

/**
 * @param {Fields} check
 * @param {number} key
 */
function check({ cmd, status, exit_code, tail }, key) {
  const passed = status === "pass";
  return h(
    "details.file",
    { key, open: !passed },
    h(
      "summary",
      null,
      icon("chevron"),
      h("code.path", null, cmd),
      h("span.counts", null, h(passed ? "ins" : "del", null, passed ? "Passed" : `Failed, exit ${exit_code}`)),
    ),
    h("pre.output", null, tail || "No output."),
  );
}
