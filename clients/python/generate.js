// Writes rootnum_client/models.py and operations.py from openapi.yaml. quicktype makes a
// dataclass of each schema, and each operation becomes a method that calls transport.py.
import { readFileSync, writeFileSync } from "node:fs";
import { InputData, JSONSchemaInput, quicktype } from "quicktype-core";
import { parse } from "yaml";

const contract = parse(readFileSync("../../openapi.yaml", "utf8"));
const notice = "Generated from openapi.yaml by generate.js. Do not edit.";
const nameOf = ({ $ref }) => $ref.split("/").at(-1);
const resolve = (node) => (node.$ref ? contract.components[node.$ref.split("/")[2]][nameOf(node)] : node);
const snakeCase = (name) => name.replace(/\B[A-Z]/g, "_$&").toLowerCase();

async function models() {
  // JSON Schema has no `nullable`, and quicktype names a class by its title.
  const { schemas } = contract.components;
  const titled = Object.fromEntries(Object.entries(schemas).map(([title, schema]) => [title, { title, ...schema }]));
  const schema = JSON.stringify({ components: { schemas: titled } }, (_, node) => (node?.nullable ? { ...node, type: [node.type, "null"] } : node));
  const input = new JSONSchemaInput(undefined);
  await input.addSource({ name: "contract", uris: ["contract#/components/schemas/"], schema });
  const inputData = new InputData();
  inputData.addInput(input);
  const options = { lang: "python", rendererOptions: { "python-version": "3.7" }, combineClasses: false, leadingComments: [{ lines: [notice] }] };
  return (await quicktype({ inputData, ...options })).lines.join("\n");
}

/** The schema of a reply as JSON. A stream of lines is read as an array of the schema that its description names. */
function replySchema(content) {
  const line = content["application/x-ndjson"]?.schema.description.match(/^Each line is an? (\w+)/)[1];
  return content["application/json"]?.schema ?? (line && { items: { $ref: line } });
}

/** The Python that turns a decoded reply into its schema's class, and the type that it gives. */
function reader(schema) {
  if (schema?.$ref) return [`schemas.${snakeCase(nameOf(schema))}_from_dict`, `schemas.${nameOf(schema)}`];
  if (schema?.items?.$ref) return [`each(${reader(schema.items)[0]})`, "list"];
  return ["None", schema ? "dict" : "bytes"];
}

function method(path, verb, { operationId, summary, parameters = [], requestBody, responses }) {
  const names = (place) => parameters.map(resolve).filter((parameter) => parameter.in === place);
  const argument = ({ name, required }) => (required ? name : `${name}=None`);
  const dict = (place) => `{${names(place).map(({ name }) => `"${name}": ${name}`).join(", ")}}`;
  const [read, type] = reader(replySchema(resolve(responses[200]).content));
  const query = names("query").sort((a, b) => Boolean(b.required) - Boolean(a.required));
  const signature = ["self", ...names("path").map(argument), requestBody && "body", ...query.map(argument)].filter(Boolean);
  return `
    def ${snakeCase(operationId)}(${signature.join(", ")}) -> ${type}:
        """${summary}."""
        return self._call("${verb.toUpperCase()}", "${path}", ${dict("path")}, ${dict("query")}, ${requestBody ? "body" : "None"}, ${read})
`;
}

const methods = Object.entries(contract.paths).flatMap(([path, verbs]) =>
  Object.entries(verbs).filter(([, { tags }]) => !tags.includes("pages")).map(([verb, operation]) => method(path, verb, operation)));

writeFileSync("rootnum_client/models.py", await models());
writeFileSync("rootnum_client/operations.py", `# ${notice}
from . import models as schemas  # a parameter is named models
from .transport import Transport, each


class Client(Transport):
    """The operations of a rootnum server."""
${methods.join("")}`);
