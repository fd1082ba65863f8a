// Shows the view that the URL's fragment names. A fragment never reaches the server's logs.
import { answerView } from "./answer.js";
import { startBatch } from "./batch.js";
import { cardView } from "./card.js";
import { announce, nodes, note, problem } from "./dom.js";
import { fillForm, optionsOf, showForm, watchForm } from "./form.js";
import { fieldsOf, linkTo } from "./link.js";
import { modelsView } from "./models.js";
import { welcomeView } from "./verdict.js";

const view = document.getElementById("view");
// A longer list is kept in the tab's history, and not in the link.
const longestLinkedList = 8000;
let visit = new AbortController();
// The last file and the last pasted list go on being answered while one of their rows is looked at.
let upload, pasted;

async function textView(fields, signal) {
  const [text, options, key] = [fields.get("curve"), optionsOf(fields), String(fields)];
  if (pasted?.key === key && pasted.batch.isWhole()) return pasted.batch.element;
  try {
    return await answerView(text, options, signal);
  } catch (error) {
    if (error.code !== "several_curves") throw error;
  }
  pasted?.batch.stop();
  pasted = { key, batch: startBatch(new File([text], "pasted list"), options) };
  return pasted.batch.element;
}

function contentOf(fields, signal) {
  if (fields.has("models")) return modelsView(signal);
  if (fields.has("model")) return cardView(fields.get("model"), signal);
  if (fields.has("file")) return upload?.element ?? note("A file’s answers last only as long as the page. Open the file again.");
  fillForm(fields, history.state?.typed);
  return fields.get("curve") ? textView(fields, signal) : welcomeView();
}

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const fields = fieldsOf(history.state?.link ?? location.hash);
  const aboutModels = fields.has("models") || fields.has("model");
  const followedLink = view.contains(document.activeElement);
  announce("Working…");
  view.ariaBusy = "true";
  const content = await Promise.resolve(contentOf(fields, signal)).catch(problem);
  if (signal.aborted) return;
  showForm(!aboutModels);
  view.replaceChildren(...nodes(content));
  view.ariaBusy = "false";
  const heading = view.querySelector("h2")?.textContent.slice(0, 80);
  document.title = heading && location.hash ? `${heading} · rootnum` : "rootnum";
  announce(view.querySelector("[data-summary]")?.dataset.summary ?? "");
  if (followedLink) {
    view.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  // On a phone, the form with its options open fills the screen.
  if (location.hash && view.getBoundingClientRect().top > 0.6 * innerHeight) view.scrollIntoView();
}

/** Shows a link's view, as a new entry of the history unless it is on show already. */
function go(link, state) {
  const isSame = location.hash === link && history.state?.link === state?.link;
  history[isSame ? "replaceState" : "pushState"](state, "", link);
  route();
}

function ask(fields, typed) {
  const link = linkTo(fields);
  if (fields.curve.length > longestLinkedList && fields.curve.includes("\n")) go("#pasted", { typed, link });
  else go(link, { typed });
}

watchForm(ask, (file, options) => {
  upload?.stop();
  upload = startBatch(file, options);
  go("#file", null);
});
// This fires for a clicked link too.
addEventListener("popstate", route);
// A pasted list can be answered again from the history, and a file cannot.
addEventListener("beforeunload", (event) => {
  if (upload?.isUnsaved()) event.preventDefault();
});
route();
