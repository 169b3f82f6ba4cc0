// A patch, shown a file at a time.
import { button, h, icon, React, visible } from "./view.js";

const OPEN_BUDGET = 1500; // lines shown at first; files beyond them start closed
const PAGE = 1000;

/** @typedef {{kind: "add" | "remove" | "same" | "hunk", text: string, before?: number, after?: number}} Line */
/** @typedef {{path: string, notes: string[], lines: Line[]}} File */

/** @type {[RegExp, string][]} */
const NOTES = [
  [/^new file mode 120000/, "new link"],
  [/^new file mode 100755/, "new, executable"],
  [/^new file.*/, "new"],
  [/^deleted file.*/, "deleted"],
  [/^new mode (.*)/, "mode $1"],
  [/^rename from (.*)/, "renamed from $1"],
  [/^(GIT binary patch|Binary files.*)/, "binary"],
];

/**
 * Undo git's C-style quoting of a name.
 * @param {string} name
 */
function unquote(name) {
  if (!name.startsWith('"')) return name;
  const letters = /** @type {Record<string, string>} */ ({
    a: "\x07",
    b: "\b",
    f: "\f",
    n: "\n",
    r: "\r",
    t: "\t",
    v: "\v",
  });
  return name.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, /** @type {string} */ octal, letter) => {
    if (!octal) return letters[letter] ?? letter;
    return new TextDecoder().decode(Uint8Array.from(octal.slice(1).split("\\"), (byte) => Number.parseInt(byte, 8)));
  });
}

/**
 * @param {string} section One file's part of a patch, after `diff --git `.
 * @returns {File}
 */
function parseFile(section) {
  const [names, ...rows] = section.split("\n");
  // Unless the file was renamed, both halves of the first line hold the same name.
  /** @type {File} */
  const file = { path: unquote(names.slice((names.length + 1) / 2)).slice(2), notes: [], lines: [] };
  let [before, after] = [0, 0];
  for (const row of rows) {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(row);
    const text = row.slice(1);
    if (hunk) {
      [before, after] = [Number(hunk[1]), Number(hunk[2])];
      file.lines.push({ kind: "hunk", text: row });
    } else if (!file.lines.length) {
      const note = NOTES.find(([pattern]) => pattern.test(row));
      if (note) file.notes.push(row.replace(...note));
      if (row.startsWith("rename to ")) file.path = unquote(row.slice("rename to ".length));
    } else if (row[0] === "+") file.lines.push({ kind: "add", text, after: after++ });
    else if (row[0] === "-") file.lines.push({ kind: "remove", text, before: before++ });
    else if (row[0] === " ") file.lines.push({ kind: "same", text, before: before++, after: after++ });
    else if (row) file.lines.push({ kind: "hunk", text: row });
  }
  return file;
}

/** @param {{patch: string, violations: string[]}} props */
export function Diff({ patch, violations }) {
  const files = React.useMemo(() => `\n${patch}`.split("\ndiff --git ").slice(1).map(parseFile), [patch]);
  let shown = 0;
  return files.map((file, n) => {
    shown += file.lines.length;
    const outside = violations.includes(file.path);
    return h(FileDiff, { key: `${n} ${file.path}`, file, outside, startOpen: shown <= OPEN_BUDGET });
  });
}

/** @param {{file: File, outside: boolean, startOpen: boolean}} props */
function FileDiff({ file, outside, startOpen }) {
  const [open, setOpen] = React.useState(startOpen);
  const [limit, setLimit] = React.useState(PAGE);
  const count = (/** @type {Line["kind"]} */ kind) => file.lines.filter((line) => line.kind === kind).length;
  const hidden = file.lines.length - limit;
  return h(
    "details.file",
    { open, onToggle: (/** @type {{target: HTMLDetailsElement}} */ event) => setOpen(event.target.open) },
    h(
      "summary",
      null,
      icon("chevron"),
      h("code.path", null, visible(file.path)),
      file.notes.map((note) => h("span.tag", { key: note }, visible(note))),
      outside && h("span.tag", { "data-tone": "warn" }, "out of scope"),
      h("span.counts", null, h("ins", null, `+${count("add")}`), h("del", null, `−${count("remove")}`)),
    ),
    open && file.lines.length > 0 && h("table.lines", null, h("tbody", null, file.lines.slice(0, limit).map(row))),
    open &&
      hidden > 0 &&
      h(
        "div.more",
        null,
        button(`Show more (${hidden} lines left)`, () => setLimit(limit + PAGE)),
      ),
  );
}

/**
 * @param {Line} line
 * @param {number} key
 */
function row({ kind, text, before, after }, key) {
  const sign = { add: "+", remove: "−", same: "", hunk: "" }[kind];
  const cells = [h("td.number", null, before), h("td.number", null, after), h("td.sign", null, sign)];
  return h(`tr.${kind}`, { key }, ...cells, h("td", null, visible(text)));
}
