// The DSH bundle's entry point. All of it is glue around the executables in bin/.
/** @import { Config, Context } from "./types.js" */
import { markChildShells } from "./child.js";
import { registerCommand } from "./command.js";
import { registerTool } from "./host.js";
import { registerRoutes } from "./routes.js";
import { registerSkill } from "./skill.js";
import { subagentTool } from "./subagent.js";
import { jobTools } from "./tools.js";

export const name = "wb-exec";
export const inject = ["tools"];

/**
 * @param {Context} ctx
 * @param {Config} [config]
 */
export function apply(ctx, config) {
  const tools = jobTools(ctx);
  for (const tool of [...tools, subagentTool(ctx, config ?? {})]) registerTool(ctx, tool);
  ctx.inject(["skills"], registerSkill);
  ctx.inject(["commands"], registerCommand);
  ctx.inject(["shellEnv"], markChildShells);
  ctx.inject(["connection", "webServer"], registerRoutes);
}
