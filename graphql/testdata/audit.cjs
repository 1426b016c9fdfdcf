// Usage: node audit.cjs URL SCHEMA. Runs the graphql-http audits, and has graphql-js build a client schema.
const fs = require("node:fs");
const { auditServer } = require("graphql-http");
const js = require("graphql");

async function main(url, schemaFile) {
  const results = await auditServer({ url });
  const failed = results.filter((r) => r.status !== "ok");
  console.log(`${results.length - failed.length} of ${results.length} audits pass`);
  for (const r of failed) console.log(`${r.name}: ${r.reason}`);

  const query = js.getIntrospectionQuery({
    specifiedByUrl: true, directiveIsRepeatable: true, schemaDescription: true, inputValueDeprecation: true, oneOf: true,
  });
  const response = await fetch(url, {
    method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ query }),
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(JSON.stringify(errors));
  const print = (schema) => js.printSchema(js.lexicographicSortSchema(schema));
  const client = js.buildClientSchema(data);
  js.assertValidSchema(client);
  if (print(client) !== print(js.buildSchema(fs.readFileSync(schemaFile, "utf8")))) {
    throw new Error("the client schema differs from the file");
  }
  process.exitCode = failed.length ? 1 : 0;
}

main(...process.argv.slice(2));
