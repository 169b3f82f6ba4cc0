// Publishes skills/wb-exec as a DSH skill.
/** @import { Context } from "./types.js" */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./wb.js";

/** @param {Context} ctx */
export function registerSkill(ctx) {
  const path = join(ROOT, "skills/wb-exec");
  const [, head, content] = /^---\r?\n(.*?)\n---\r?\n(.*)$/s.exec(readFileSync(join(path, "SKILL.md"), "utf8")) ?? [];
  const field = (/** @type {string} */ key) => new RegExp(`^${key}: (.*)$`, "m").exec(head)?.[1];
  ctx.skills.register({
    name: field("name"),
    description: field("description"),
    content,
    source: "bundled",
    resourceBase: { kind: "directory", path },
  });
}
