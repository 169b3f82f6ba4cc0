// DSH hands a tool whatever the model wrote, so arguments are checked here against the schema that the model saw.
/** @import { Fields, Schema } from "./types.js" */

/** @type {Schema} */
export const ID = { type: "string", pattern: "^[0-9a-f]+$", description: "A job or worktree id, or a unique prefix" };

/** @type {Record<Schema["type"], (value: unknown) => boolean>} */
const IS = {
  object: (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  array: Array.isArray,
  string: (value) => typeof value === "string" && !value.includes("\0"),
  integer: Number.isSafeInteger,
  boolean: (value) => typeof value === "boolean",
};

/**
 * @param {Record<string, Schema>} properties
 * @param {string[]} [required]
 * @returns {Schema}
 */
export function object(properties, required = []) {
  return { type: "object", properties, required, additionalProperties: false };
}

/**
 * What is wrong with a value, in a sentence, or nothing.
 * @param {Schema} schema
 * @param {unknown} value
 * @returns {string | undefined}
 */
export function problem(schema, value, name = "arguments") {
  if (!IS[schema.type](value)) return `${name} must be of type ${schema.type}`;
  if (schema.enum && !schema.enum.includes(String(value))) return `${name} must be one of ${schema.enum.join(", ")}`;
  if (schema.pattern && !new RegExp(schema.pattern).test(String(value))) return `${name} must match ${schema.pattern}`;
  if (schema.minimum !== undefined && Number(value) < schema.minimum) {
    return `${name} must be at least ${schema.minimum}`;
  }
  const { items, properties } = schema;
  if (items && Array.isArray(value)) return value.map((item, n) => problem(items, item, `${name}[${n}]`)).find(Boolean);
  if (!properties) return undefined;
  const fields = /** @type {Fields} */ (value);
  const missing = schema.required?.find((key) => !Object.hasOwn(fields, key));
  if (missing) return `${missing} is required`;
  return Object.keys(fields)
    .map((key) =>
      Object.hasOwn(properties, key)
        ? problem(properties[key], fields[key], key)
        : `${key} is not one of ${Object.keys(properties).join(", ")}`,
    )
    .find(Boolean);
}
