// What the panel's parts share. All text goes through React as children, so none of it is ever parsed as markup.
/** @import { ReactElement, ReactNode } from "react" */
/** @import { Fields } from "../types.js" */

/**
 * The host's own React, which client.js hands over before it loads the other modules.
 * @type {typeof import("react")}
 */
export let React;

/** @param {typeof import("react")} host */
export function provideReact(host) {
  React = host;
}

/**
 * An element. `"div.a.b"` is a div of the classes `wb-a` and `wb-b`.
 * @param {string | ((props: never) => ReactNode)} kind
 * @param {Fields | null} [props]
 * @param {ReactNode[]} children
 * @returns {ReactElement}
 */
export function h(kind, props, ...children) {
  if (typeof kind !== "string") return React.createElement(/** @type {never} */ (kind), props, ...children);
  const [tag, ...classes] = kind.split(".");
  const className = classes.map((name) => `wb-${name}`).join(" ") || undefined;
  return React.createElement(tag, { className, ...props }, ...children);
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {Fields} [props]
 */
export function button(label, onClick, props) {
  return h("button.button", { key: label, type: "button", onClick, ...props }, label);
}

const ICONS = {
  branch:
    "M4.5 5v6M4.5 5a1.6 1.6 0 1 0 0-3.2A1.6 1.6 0 0 0 4.5 5Zm0 9.2a1.6 1.6 0 1 0 0-3.2 1.6 1.6 0 0 0 0 3.2Zm7-8.2a1.6 1.6 0 1 0 0-3.2 1.6 1.6 0 0 0 0 3.2Zm0 0c0 3.500-7 1.500-7 5",
  close: "m4 4 8 8m0-8-8 8",
  chevron: "m6 4 4 4-4 4",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: ICONS[name] }));
}

/**
 * A message that fills a pane: loading, empty or failed.
 * @param {string} title
 * @param {ReactNode} [text]
 * @param {ReactNode} [action]
 */
export function placeholder(title, text, action) {
  return h("div.placeholder", { role: "status" }, h("strong", null, title), text && h("p", null, text), action);
}

/**
 * Spell out the characters that could hide or reorder what a reviewer reads.
 * @param {string} text
 */
export function visible(text) {
  return text.replace(/[^\P{Cc}\t]|\p{Bidi_Control}/gu, (char) =>
    char === "\r" ? "␍" : `‹U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`,
  );
}

/**
 * Ask the plugin. Whatever goes wrong, the answer is one record, with `error` if it failed.
 * @param {string} action
 * @param {string} cwd
 * @param {Fields} [args]
 * @returns {Promise<Fields>}
 */
export async function ask(action, cwd, args = {}) {
  try {
    const response = await fetch("api/wb-exec/call", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ action, cwd, args }),
    });
    if (response.ok) return await response.json();
    return { error: "HTTP", message: `DSH answered ${response.status}. Reload the page to sign in again.` };
  } catch {
    return { error: "OFFLINE", message: "DSH cannot be reached." };
  }
}

/**
 * The latest answer of `load`, asked again two seconds after each while the page is in view, and a way to ask now.
 * @param {() => Promise<Fields>} load
 * @returns {[Fields | undefined, () => void]}
 */
export function usePolled(load) {
  const [answer, setAnswer] = React.useState(/** @type {Fields | undefined} */ (undefined));
  const [round, again] = React.useReducer((count) => count + 1, 0);
  React.useEffect(() => {
    let current = true;
    let timer = 0;
    async function poll() {
      const fresh = document.hidden ? undefined : await load();
      if (!current) return;
      if (fresh) setAnswer(fresh);
      timer = window.setTimeout(poll, 2000);
    }
    poll();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [round]);
  return [answer, again];
}
