// The plugin's end of relay.py, which stands in for a sub-agent as the executor of an ordinary wb job.
/** @import { Fields } from "./types.js" */
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "./wb.js";

/**
 * Listen for one relay, in a folder that only this user can enter.
 * @param {(request: {cwd: string, prompt: string}, signal: AbortSignal, print: (event: Fields) => void) =>
 *   Promise<Fields>} work Gives the fields of the executor's result line. Its signal fires if the relay is stopped.
 * @returns {Promise<{argv: string[], close(): Promise<void>}>} `close` waits for `work` to end.
 */
export async function openRelay(work) {
  const folder = await mkdtemp(join(tmpdir(), "wb-"));
  const address = join(folder, "relay");
  const stop = new AbortController();
  let working = Promise.resolve();
  const stopListening = () => {
    server.close();
    return rm(folder, { recursive: true, force: true }).catch(() => {});
  };
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    stopListening();
    const print = (/** @type {Fields} */ event) => socket.write(`${JSON.stringify(event)}\n`);
    const abort = () => stop.abort();
    socket.on("end", abort).on("error", abort);
    const lines = createInterface({ input: socket }).on("error", abort);
    working = once(lines, "line", { signal: stop.signal })
      .then(([line]) => work(JSON.parse(line), stop.signal, print))
      .catch((error) => ({ is_error: true, result: `the sub-agent could not run: ${error.message}` }))
      .then((result) => {
        print({ type: "result", ...result });
        socket.end();
      });
  });
  await once(server.listen(address), "listening");
  return {
    argv: [join(ROOT, ".venv/bin/python"), "-I", join(ROOT, "lib/dsh/relay.py"), address],
    async close() {
      stop.abort();
      await Promise.all([stopListening(), working]);
    },
  };
}
