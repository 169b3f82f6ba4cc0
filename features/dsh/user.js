// A DSH plugin that plays the user: it notes each request for approval, answers it if the scenario has said how, and
// opens the repository as a workspace.
import { appendFileSync, existsSync, readFileSync } from "node:fs";

export const name = "spec-user";

export function apply(ctx) {
  const questions = process.env.SPEC_QUESTIONS;
  const answer = `${questions}.answer`;
  const listener = (request, next) => {
    appendFileSync(questions, `${JSON.stringify(request.reason)}\n`);
    return existsSync(answer) ? readFileSync(answer, "utf8") : next();
  };
  ctx.on("approval/request", listener, { prepend: true });
  ctx.inject(["workspaceRegistry"], async (scope) => {
    await scope.workspaceRegistry.create(process.env.REPO);
  });
}
