const Ajv = require("ajv");
const v = new Ajv({ allErrors: true }).compile({
  type: "object",
  properties: {
    a: { type: "integer", minimum: 3 },
    b: { type: "array", items: { $ref: "#/definitions/s" }, uniqueItems: true },
  },
  required: ["c"],
  definitions: { s: { type: "string", pattern: "^\\p{L}+$" } },
});
console.log(v({ a: 1, b: ["é", "1", "é"] }), v.errors);
