// The parts of DSH that the bundle uses. DSH's wheels ship no declarations, so these describe observed shapes.

/** A JSON object: a record printed by a wb tool (see schemas/), or a host object that is only passed along. */
// biome-ignore lint/suspicious/noExplicitAny: schemas/ defines these records, and the tools check them
export type Fields = Record<string, any>;

/** What one wb executable printed, and its exit code. */
export interface Outcome {
  code: number;
  records: Fields[];
}

/** The part of JSON Schema that tool parameters use. */
export interface Schema {
  type: "object" | "array" | "string" | "integer" | "boolean";
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean;
  items?: Schema;
  enum?: string[];
  pattern?: string;
  minimum?: number;
}

export interface Session {
  header: { cwd: string; delegationDepth?: number };
  append(type: string, data: unknown): void;
  snapshotEvents(): Fields[];
}

export interface Agent {
  id: string;
  ctx: Context;
  session: Session;
  followup(message: unknown): void;
  whenIdle(): Promise<void>;
  cancel(cause: { kind: "parent" }): void;
}

export interface Call {
  agent: Agent;
  signal: AbortSignal;
  callId: string;
}

export interface Tool {
  name: string;
  description: string;
  parameters: Schema;
  run(args: Fields, call: Call): Promise<string>;
}

export interface Config {
  confineSubagents?: boolean;
}

export interface Route {
  path: string;
  methods: string[];
  requestBody: "buffered";
  fetch(request: Request): Promise<Response>;
}

export interface Context {
  get(service: string): Fields | undefined;
  inject(services: string[], use: (scope: Context) => void): void;
  on(event: string, listener: (session: Session, event: Fields) => void): void;
  agents: { create(options: Fields): Promise<{ agent: Agent; dispose(): Promise<void> }> };
  commands: { register(command: Fields): void };
  connection: { fetch: { register(route: Route): void } };
  shellEnv: { register(contributor: Fields): void };
  skills: { register(skill: Fields): void };
  tools: {
    register(tool: Fields): void;
    restrict(filter: { deny: string[] }): void;
    guard(check: (call: { name: string }) => string | undefined): void;
  };
}

declare global {
  interface Window {
    __ModuleLoader__: { load(module: { id: string; factory(require: (name: string) => unknown): Fields }): void };
  }
}
