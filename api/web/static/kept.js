// Keeps each table of answers until it is saved or discarded, so that a new question drops none.
import { startBatch } from "./batch.js";
import { el, nodes } from "./dom.js";
import { shortened } from "./format.js";

// A table that its link gives again within this time is no loss when the page is left.
const quickSeconds = 10;
const shelf = document.getElementById("unsaved");
// By link. One that is saved stays until the next starts, for the Back button.
const tables = new Map();
let follow;

export const keptTable = (link) => tables.get(link);

/** Starts the table of a link, and returns it, unless the user would rather not lose another. */
export function startTable(link, question) {
  const running = [...tables.values()].find((table) => table.isRunning());
  if (running && !confirm(`“${running.name}” is still being answered. Stop it, and keep the answers so far?`)) return null;
  running?.stop();
  for (const [key, table] of tables) {
    if (!table.isUnsaved()) tables.delete(key);
  }
  tables.set(link, startBatch(question));
  return tables.get(link);
}

/** Forgets a link's table if it was cut short, so that it is asked for anew. Returns false if the user would rather keep it. */
export function clearIfCutShort(link) {
  const table = tables.get(link);
  if (!table || table.isWhole()) return true;
  if (table.isUnsaved() && !confirm(`Start “${table.name}” again, and drop its unsaved answers?`)) return false;
  return tables.delete(link);
}

/** Lists the unsaved tables that are not on show. */
export function listUnsaved() {
  const entry = ([link, table]) => el("span", {},
    el("a", { href: link, click: (event) => follow(event, link) }, shortened(table.name, 100)),
    el("button", { type: "button", "aria-label": `Discard ${table.name}`, click: () => discard(link) }, "Discard"));
  const others = [...tables].filter(([, table]) => table.isUnsaved() && !table.element.isConnected);
  shelf.hidden = others.length === 0;
  shelf.replaceChildren(...nodes("Not saved yet:", others.map(entry)));
}

function discard(link) {
  tables.get(link).stop();
  tables.delete(link);
  listUnsaved();
  (shelf.querySelector("a") ?? document.getElementById("view")).focus({ preventScroll: true });
}

/** Calls onLink with the link of a listed table that is chosen, and warns before the page is left with a loss. */
export function watchTables(onLink) {
  follow = (event, link) => {
    event.preventDefault();
    onLink(link);
  };
  addEventListener("beforeunload", (event) => {
    const isLoss = ([link, table]) => table.isUnsaved() && (link.startsWith("#file=") || table.seconds() > quickSeconds);
    if ([...tables].some(isLoss)) event.preventDefault();
  });
}
