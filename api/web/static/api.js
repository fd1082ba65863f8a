// Talks to the server. Paths are relative, so the page works under a proxy's prefix.
import { parse } from "./json.js";
import { askForToken, authorization } from "./token.js";

const failure = (title, detail, code) => Object.assign(new Error(detail), { title, code });

async function send(path, options) {
  for (;;) {
    const response = await fetch(path, { ...options, headers: { ...options.headers, ...authorization() } }).catch((error) => {
      throw error.name === "AbortError" ? error : failure("No reply", "the server is not running, or it closed the connection");
    });
    if (response.ok) return response;
    if (response.status === 401 && (await askForToken())) continue;
    // A proxy's error is not one of our problems.
    const { title, detail = "", code } = await response.json().catch(() => ({ title: `Error ${response.status}`, detail: response.statusText }));
    throw failure(title, detail, code);
  }
}

/** Resolves to the reply, and to its text for saving. */
async function json(path, options) {
  const text = await (await send(path, options)).text();
  return { reply: parse(text), text };
}

const modelPath = (name) => `v1/models/${encodeURIComponent(name)}`;

/** Explains text as it was typed, with every model that can run. */
export const explain = (text, options, signal) =>
  json(`v1/explain/text?${new URLSearchParams({ models: "all", ...options })}`, { method: "POST", body: text, signal });

export const models = (signal) => json("v1/models", { signal });

export const card = (name, signal) => json(modelPath(name), { signal });

export const onnx = async (name) => (await send(`${modelPath(name)}/onnx`, {})).blob();

// Each line of such a reply is JSON, and for a row of the table a tab and its CSV.
const paired = "application/vnd.rootnum.paired";

/** Uploads a file, which the browser streams from disk, and resolves to the stream of paired replies. */
export async function batch(file, options, signal) {
  const path = (query) => `v1/predict/batch?${new URLSearchParams(query)}`;
  // A refusal in the middle of an upload shows only as a broken connection, so try the token and the rows' options first.
  const { columns, curve_column, ...ofRows } = options;
  await send(path(ofRows), { method: "POST", headers: { "Content-Type": "application/json" }, body: "[]", signal });
  const headers = { "Content-Type": "application/octet-stream", Accept: paired };
  return (await send(path(options), { method: "POST", headers, body: file, signal })).body;
}

/** Resolves to the paired stream of a search's progress and winners. */
export const search = async (request, signal) =>
  (await send("v1/search", { method: "POST", headers: { "Content-Type": "application/json", Accept: paired }, body: JSON.stringify(request), signal })).body;
