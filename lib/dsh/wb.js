// Runs the executables in bin/. Every answer, a failure to start included, comes back as wb's own records.
/** @import { Fields, Outcome } from "./types.js" */
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SETUP = join(ROOT, "lib/setup.sh");

/** @typedef {{cwd?: string, input?: string, env?: NodeJS.ProcessEnv, signal?: AbortSignal}} Options */

/**
 * @param {string} error
 * @param {string} message
 * @param {string} hint
 * @returns {Outcome}
 */
export function failure(error, message, hint, code = 1) {
  return { code, records: [{ ok: false, error, message, hint }] };
}

/**
 * Run bin/wb-TOOL. The signal kills it, so pass one only to a tool that waits or reads.
 * @param {string} tool
 * @param {string[]} argv
 * @param {Options} [options]
 * @returns {Promise<Outcome>}
 */
export async function wb(tool, argv, options = {}) {
  if (!isSetUp()) {
    return failure("SETUP_REQUIRED", "wb's Python dependencies are not installed yet", "/worktree setup");
  }
  const { code, stdout, stderr } = await capture([join(ROOT, `bin/wb-${tool}`), ...argv], options);
  try {
    const records = stdout.split("\n").filter(Boolean);
    if (records.length || code === 0) return { code, records: records.map((line) => JSON.parse(line)) };
  } catch {
    // Not records: help text, or output cut short. It is reported below.
  }
  return failure("TOOL_FAILED", `wb-${tool} gave no answer: ${stderr || stdout}`.trim(), "/worktree doctor");
}

export function isSetUp() {
  return existsSync(join(ROOT, ".venv/.runtime"));
}

/** @type {Promise<Outcome> | undefined} */
let installing;

/** Install the Python dependencies beside the bundle. Callers that arrive meanwhile share one installation. */
export function setUp() {
  installing ??= capture([SETUP], {}).then(({ code, stderr }) => {
    installing = undefined;
    return code === 0
      ? { code, records: [{ ok: true, installed: join(ROOT, ".venv") }] }
      : failure("SETUP_FAILED", `the Python dependencies could not be installed: ${stderr}`, `sh '${SETUP}'`);
  });
  return installing;
}

/**
 * Flags for the named arguments that were given. `--flag=value` keeps a value from being read as another flag.
 * @param {Fields} args
 * @param {string[]} names
 */
export function flags(args, names) {
  return names.flatMap((name) => {
    const flag = `--${name.replaceAll("_", "-")}`;
    const value = args[name];
    if (value === undefined || value === false || value.length === 0) return [];
    return value === true ? [flag] : [`${flag}=${value}`];
  });
}

/**
 * Run a shell script file through sh, since some packers drop the executable bit.
 * @param {string[]} argv
 * @param {Options} options
 * @returns {Promise<{code: number, stdout: string, stderr: string}>}
 */
function capture(argv, { input = "", ...options }) {
  return new Promise((resolve) => {
    const child = spawn("/bin/sh", argv, options);
    let stdout = "";
    let stderr = "";
    child.stdout.setEncoding("utf8").on("data", (text) => {
      stdout += text;
    });
    child.stderr.setEncoding("utf8").on("data", (text) => {
      stderr = (stderr + text).slice(-2000);
    });
    // A tool that refuses early never reads its input; its own record says why.
    child.stdin.on("error", () => {}).end(input);
    child.on("error", (error) => resolve({ code: 1, stdout: "", stderr: error.message }));
    child.on("close", (code) => resolve({ code: code ?? 1, stdout, stderr: stderr.trim() }));
  });
}
