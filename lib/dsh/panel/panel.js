// The sidebar button, and the dialog with its list of jobs and worktrees.
/** @import { Fields } from "../types.js" */
import { Detail } from "./detail.js";
import { age, badge, itemsOf } from "./items.js";
import { ask, button, h, icon, placeholder, React, usePolled } from "./view.js";

/** @typedef {(select: (state: Fields) => Fields) => Fields} Store */

/** @param {{wide: boolean, useSessions: Store}} props */
export default function Entry({ wide, useSessions }) {
  const [open, setOpen] = React.useState(false);
  const { byId, current } = useSessions((state) => state);
  // DSH 0.1 names the open session; 0.2 marks it.
  const cwd = (byId[current] ?? Object.values(byId).find((session) => session.retainedBy?.mainView))?.cwd;
  const props = { type: "button", title: "Worktrees", "aria-haspopup": "dialog", onClick: () => setOpen(true) };
  return h(
    "div.entry",
    { "data-wide": wide },
    h("button.trigger", props, icon("branch"), wide && "Worktrees"),
    open && h(Dialog, { cwd, onClose: () => setOpen(false) }),
  );
}

/** @param {{cwd?: string, onClose(): void}} props */
function Dialog({ cwd, onClose }) {
  const dialog = React.useRef(/** @type {HTMLDialogElement | null} */ (null));
  React.useEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return h(
    "dialog.dialog",
    {
      ref: dialog,
      onClose,
      "aria-label": "Worktrees",
      onMouseDown: (/** @type {Event} */ event) => event.target === dialog.current && close(),
      // The host's shortcuts must not act behind a modal dialog.
      onKeyDown: (/** @type {Event} */ event) => event.stopPropagation(),
    },
    h(
      "header.header",
      null,
      h("h2", null, "Worktrees"),
      h("span.folder", { title: cwd }, cwd?.split("/").pop()),
      h("button.close", { type: "button", "aria-label": "Close", onClick: close }, icon("close")),
    ),
    cwd
      ? h(Browser, { key: cwd, cwd })
      : placeholder("No session is open", "Open a session to see the worktrees of its repository."),
  );
}

/** @param {{cwd: string}} props */
function Browser({ cwd }) {
  const [overview, refresh] = usePolled(() => ask("overview", cwd));
  const [chosen, choose] = React.useState("");
  const lastGood = React.useRef(/** @type {Fields | null} */ (null));
  if (overview && !overview.error) lastGood.current = overview;
  const items = lastGood.current ? itemsOf(lastGood.current) : [];
  const item = items.find(({ id }) => id === chosen) ?? items[0];
  // Pin the selection, so that a new job never slides under a click meant for another.
  if (item && item.id !== chosen) choose(item.id);

  if (!overview) return placeholder("Loading…");
  if (overview.error === "SETUP_REQUIRED") return h(Setup, { cwd, onDone: refresh });
  if (overview.error && !item) {
    return placeholder("The worktrees could not be listed", overview.message, button("Try again", refresh));
  }
  if (!item) {
    return placeholder("No worktrees yet", "Ask the agent to delegate a task, or type /worktree create.");
  }
  return h(
    "div.panes",
    null,
    overview.error && h("p.stale", { role: "alert" }, `${overview.message} This list may be out of date.`),
    h(List, { items, chosen: item.id, choose }),
    h(Detail, { key: item.id, item, cwd, refresh }),
  );
}

/** @param {{cwd: string, onDone(): void}} props */
function Setup({ cwd, onDone }) {
  const [state, setState] = React.useState(/** @type {Fields} */ ({}));
  async function install() {
    setState({ busy: true });
    setState(await ask("setup", cwd));
    onDone();
  }
  return placeholder(
    state.error ? "Setup failed" : "One step to finish installing",
    state.message ?? "wb needs a few Python packages. They go into the bundle's own folder.",
    button(state.busy ? "Installing…" : "Install", install, { "data-kind": "primary", disabled: state.busy }),
  );
}

/** @param {{items: Fields[], chosen: string, choose(id: string): void}} props */
function List({ items, chosen, choose }) {
  const at = items.findIndex(({ id }) => id === chosen);
  /** @param {import("react").KeyboardEvent} event */
  function onKeyDown(event) {
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: items.length - 1 }[event.key];
    if (to === undefined || !items[to]) return;
    event.preventDefault();
    choose(items[to].id);
    event.currentTarget.children[to].scrollIntoView({ block: "nearest" });
  }
  const list = React.useRef(/** @type {HTMLElement | null} */ (null));
  React.useEffect(() => list.current?.focus(), []);
  const rows = items.map((item) =>
    h(
      "li",
      {
        key: item.id,
        id: `wb-${item.id}`,
        role: "option",
        "aria-selected": item.id === chosen,
        onClick: () => choose(item.id),
      },
      h("span.goal", null, item.title),
      h("span.meta", null, badge(item), h("code", null, item.id.slice(0, 8)), h("time", null, age(item.created))),
    ),
  );
  const props = { role: "listbox", "aria-label": "Jobs and worktrees", "aria-activedescendant": `wb-${chosen}` };
  return h("ul.list", { ...props, ref: list, tabIndex: 0, onKeyDown }, rows);
}
