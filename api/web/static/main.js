// Shows the view that the URL's fragment names. A fragment never reaches the server's logs.
import { answerView } from "./answer.js";
import { cardView } from "./card.js";
import { announce, nodes, note, problem } from "./dom.js";
import { familyOf, fillCurveForm, fillFamilyForm, optionsOf, showForm, watchForms } from "./form.js";
import { clearIfCutShort, keptTable, listUnsaved, startTable, watchTables } from "./kept.js";
import { fieldsOf, linkTo } from "./link.js";
import { modelsView } from "./models.js";
import { curveQuestion, familyQuestion, fileQuestion } from "./questions.js";
import { familyWelcomeView, welcomeView } from "./welcome.js";

const view = document.getElementById("view");
// A longer link is kept in the tab's history, and not in the address.
const longestLink = 12_000;
let visit = new AbortController();

/** One link for each question, however its fields were spelt or ordered. */
const keyOf = (fields) => linkTo(Object.fromEntries([...fields].sort()));

async function questionView({ single, many }, link, signal) {
  if (keptTable(link)) return keptTable(link).element;
  try {
    if (single) return answerView(await single(signal));
  } catch (error) {
    if (error.code !== "several_curves") throw error;
  }
  return startTable(link, many)?.element ?? note("This was not started, since another table is still being answered.");
}

function subjectOf(fields) {
  if (fields.has("models") || fields.has("model")) return "models";
  return fields.has("families") || fields.has("family") ? "family" : "curve";
}

async function contentOf(fields, signal) {
  if (fields.has("models")) return modelsView(signal);
  if (fields.has("model")) return cardView(fields.get("model"), signal);
  if (fields.has("file")) return keptTable(keyOf(fields))?.element ?? note("This file’s answers are no longer on the page. Open the file again.");
  if (subjectOf(fields) === "family") {
    fillFamilyForm(fields);
    return familyOf(fields).family ? questionView(familyQuestion(familyOf(fields)), keyOf(fields), signal) : familyWelcomeView();
  }
  fillCurveForm(fields, history.state?.typed);
  return fields.get("curve") ? questionView(curveQuestion(fields.get("curve"), optionsOf(fields)), keyOf(fields), signal) : welcomeView();
}

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const fields = fieldsOf(history.state?.link ?? location.hash);
  const followedLink = Boolean(document.activeElement?.closest("#view, #unsaved"));
  announce("Working…");
  view.ariaBusy = "true";
  showForm(subjectOf(fields));
  const content = await contentOf(fields, signal).catch(problem);
  if (signal.aborted) return;
  view.replaceChildren(...nodes(content));
  view.ariaBusy = "false";
  listUnsaved();
  const heading = view.querySelector("h2")?.textContent.slice(0, 80);
  const isWelcome = Boolean(view.querySelector(".welcome"));
  document.title = heading && !isWelcome ? `${heading} · rootnum` : "rootnum";
  announce(view.querySelector("[data-summary]")?.dataset.summary ?? "");
  if (followedLink) {
    view.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  // On a phone, the form with its options open fills the screen.
  if (!isWelcome && view.getBoundingClientRect().top > 0.6 * innerHeight) view.scrollIntoView();
}

/** Shows a link's view, as a new entry of the history unless it is on show already. */
function go(link, typed) {
  const [address, state] = link.length > longestLink ? ["#pasted", { typed, link }] : [link, { typed }];
  const isSame = location.hash === address && history.state?.link === state.link;
  history[isSame ? "replaceState" : "pushState"](state, "", address);
  route();
}

function ask(fields, typed) {
  const link = linkTo(fields);
  if (clearIfCutShort(keyOf(fieldsOf(link)))) go(link, typed);
}

watchForms(ask, (file, options) => {
  // The time tells it from any file in the history from before a reload.
  const link = linkTo({ file: Date.now().toString(36) });
  if (startTable(link, fileQuestion(file, options))) go(link);
});
watchTables(go);
// This fires for a clicked link too.
addEventListener("popstate", route);
route();
