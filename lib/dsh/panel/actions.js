// What can be done with a job or worktree. wb decides whether it is safe; this only offers what the state allows.
/** @import { Fields } from "../types.js" */
import { explain } from "./items.js";
import { ask, button, h, React } from "./view.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {(answer: Fields) => string} done
 * @property {[name: string, label: string]} [field] Text to ask for first.
 * @property {string} [warning] A question to ask first.
 * @property {boolean} [token] Whether it acts on the diff that is shown.
 */

/** @param {string[]} paths */
const files = ({ length }) => `${length} file${length === 1 ? "" : "s"}`;

/** @type {Record<string, Action>} */
const ACTIONS = {
  cancel: { label: "Cancel job", done: () => "Cancelled. The work so far is kept." },
  recover: {
    label: "Recover",
    done: ({ manual }) => `Recovery left ${manual.length} to mend by hand: /worktree recover.`,
  },
  discard: {
    label: "Discard",
    token: true,
    warning: "Delete this worktree for good, with any work that was not delivered?",
    done: () => "Discarded.",
  },
  archive: { label: "Archive", token: true, done: () => "Archived. Restore brings it back." },
  restore: { label: "Restore", done: () => "Restored." },
  validate: { label: "Validate", token: true, done: ({ ok }) => (ok ? "All checks passed." : "A check failed.") },
  branch: { label: "Branch", token: true, field: ["name", "Branch name"], done: ({ branch }) => `Now on ${branch}.` },
  commit: {
    label: "Commit",
    token: true,
    field: ["message", "Commit message"],
    done: () => "Committed in the worktree.",
  },
  merge: { label: "Merge", token: true, done: () => "Merged into your branch." },
  push: {
    label: "Push",
    token: true,
    warning: "Push this branch to the remote?",
    done: ({ remote }) => `Pushed to ${remote}.`,
  },
  pr: { label: "Pull request", token: true, field: ["title", "Pull request title"], done: ({ url }) => url },
  undo: { label: "Undo handoff", done: ({ undone }) => `Took back ${files(undone)}.` },
  handoff: {
    label: "Hand off",
    token: true,
    done: ({ delivered, target }) => `Delivered ${files(delivered)} to ${target}.`,
  },
};

/**
 * @param {Fields} item
 * @param {Fields} [review]
 */
function allowed({ live, state, branch, base, delivered }, review) {
  if (live) return ["cancel"];
  if (state === "damaged") return ["recover"];
  if (state === "released") return ["discard"];
  if (!review) return [];
  const changed = review.changed_files.length > 0;
  const deliver = [
    ...(delivered ? ["undo"] : []),
    ...(changed && (state === "active" || !delivered) ? ["handoff"] : []),
  ];
  if (state === "archived") return ["discard", "restore", ...deliver];
  const committed = review.head !== base;
  const publish = [changed && "commit", committed && "merge", committed && branch && ["push", "pr"]]
    .flat()
    .filter(Boolean);
  return ["discard", "archive", "validate", ...(branch ? [] : ["branch"]), ...publish, ...deliver];
}

/** @param {{item: Fields, cwd: string, review?: Fields, onDone(answer: Fields): void}} props */
export function Actions({ item, cwd, review, onDone }) {
  const [busy, setBusy] = React.useState(false);
  const [asking, setAsking] = React.useState(/** @type {Fields | null} */ (null));
  const [last, setLast] = React.useState(/** @type {{call: Fields, answer: Fields} | null} */ (null));
  const footer = React.useRef(/** @type {HTMLElement | null} */ (null));

  /** @param {Fields | null} call */
  function askFirst(call) {
    footer.current?.focus(); // the button in focus is about to go
    setLast(null);
    setAsking(call);
  }
  /** @param {Fields} call */
  async function run(call) {
    askFirst(null);
    setBusy(true);
    const answer = await (call.verb === "cancel" ? ask("cancel", cwd, { id: call.id }) : ask("worktree", cwd, call));
    setBusy(false);
    setLast({ call, answer });
    onDone(answer);
  }
  /** @param {string} verb */
  function offer(verb) {
    const { label, field, warning, token } = ACTIONS[verb];
    const call = { verb, ...(verb !== "recover" && { id: item.id }), ...(token && review && { token: review.token }) };
    const kind = { handoff: "primary", discard: "danger" }[verb];
    const start = field || warning ? askFirst : run;
    return button(field || warning ? `${label}…` : label, () => start(call), { "data-kind": kind, disabled: busy });
  }
  return h(
    "footer.footer",
    { ref: footer, tabIndex: -1, "aria-busy": busy },
    h("div", { role: "status" }, busy ? h("p.notice", null, "Working…") : last && notice(last, run)),
    asking ? question(asking, run, () => askFirst(null)) : h("div.buttons", null, allowed(item, review).map(offer)),
  );
}

/**
 * @param {Fields} call
 * @param {(call: Fields) => void} run
 * @param {() => void} back
 */
function question(call, run, back) {
  const { label, field, warning } = ACTIONS[call.verb];
  const discarding = call.verb === "discard";
  /** @param {import("react").FormEvent<HTMLFormElement>} event */
  function onSubmit(event) {
    event.preventDefault();
    run({ ...call, ...Object.fromEntries(new FormData(event.currentTarget)), ...(discarding && { confirm: true }) });
  }
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key !== "Escape") return;
    event.preventDefault(); // leave the question, not the dialog
    back();
  }
  return h(
    "form.buttons",
    { onSubmit, onKeyDown },
    field
      ? h("input", { name: field[0], "aria-label": field[1], placeholder: field[1], required: true, autoFocus: true })
      : h("p.question", { role: "alert" }, warning),
    button("Back", back, { autoFocus: !field }),
    h("button.button", { type: "submit", "data-kind": discarding ? "destroy" : "primary" }, label),
  );
}

/**
 * How the last action went and, after a refusal that the user may overrule, the ways to do so.
 * @param {{call: Fields, answer: Fields}} last
 * @param {(call: Fields) => void} run
 */
function notice({ call, answer }, run) {
  const { error, reasons = [] } = answer;
  if (!error) return h("p.notice", { "data-tone": answer.ok ? "good" : "warn" }, ACTIONS[call.verb].done(answer));
  const again = (/** @type {string} */ label, /** @type {Fields} */ more) =>
    button(label, () => run({ ...call, ...more }));
  const handoff = call.verb === "handoff";
  /** @type {Record<string, string>} */
  const words = {
    STALE: "Nothing was done, because the worktree changed after you opened it. This is its diff now.",
    NEEDS_HUMAN: `Nothing was done. ${reasons.map(explain).join(". ")}.`,
  };
  return h(
    "div.notice",
    { "data-tone": "bad" },
    h("p", null, words[error] ?? answer.message, !words[error] && answer.hint && h("span.quiet", null, answer.hint)),
    handoff && reasons.includes("out_of_scope_writes") && again("Hand off files in scope", { owned_only: true }),
    error === "NEEDS_HUMAN" && again("Accept and continue", { accept: [...(call.accept ?? []), ...reasons] }),
    handoff && error === "TARGET_DIRTY" && !call.three_way && again("Merge with my edits", { three_way: true }),
  );
}
