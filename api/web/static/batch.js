// The view of many answers, which fills as they stream in: a file's, fibres, twists or a search's winners.
import { button, el, nodes, note, problem } from "./dom.js";
import { grouped, sentence } from "./format.js";
import { lineGroups } from "./json.js";
import { Results } from "./results.js";
import { answerColumns, censusTable, failureColumns, pagedTable } from "./rows.js";
import { saveButton } from "./save.js";

const refreshMilliseconds = 250;

const tally = ({ answered, failed, skipped }) => [
  `${grouped(answered)} answered`,
  failed > 0 && `${grouped(failed)} with errors`,
  skipped > 0 && `${grouped(skipped)} singular ${skipped === 1 ? "fibre" : "fibres"} skipped`,
].filter(Boolean).join(", ");

/** Starts to answer a question of questions.js, and returns at once with the element that fills. */
export function startBatch({ name, title = name, stem, open, notes: given, fieldsOfRow }) {
  let [finished, saved, ended] = [false, false, null];
  const started = performance.now();
  const results = new Results();
  const stopper = new AbortController();
  const progress = el("p", { class: "progress" });
  const bar = el("progress", { "aria-label": "The share done of this stage" });
  const outcome = el("div", { role: "status" });
  const notes = el("div");
  const census = el("div", { class: "pair" });
  const failures = pagedTable("Rows with errors", failureColumns, results.failures);
  const answers = pagedTable("Answers", answerColumns(fieldsOfRow), results.answers);
  const actions = el("p", { class: "actions" }, button("Stop", () => stopper.abort()));
  const hasRows = () => results.answered + results.failed > 0;

  function refresh(state) {
    const { status } = results;
    bar.hidden = !status || hasRows() || state !== "Working";
    bar.value = status?.done ?? 0;
    progress.textContent = bar.hidden ? `${state}: ${tally(results)}.` : `Searching: ${status.stage}, ${Math.floor(100 * status.done)}%.`;
    notes.replaceChildren(...results.notes.map((text) => note(sentence(text))));
    census.replaceChildren(...nodes(Object.entries(results.census).map(([task, counts]) => censusTable(task, counts, results.answered))));
    census.hidden = census.childElementCount === 0;
    failures.refresh(results.failed);
    answers.refresh(results.answered);
  }

  async function run() {
    refresh("Working");
    const timer = setInterval(refresh, refreshMilliseconds, "Working");
    try {
      for await (const lines of lineGroups(await open(stopper.signal))) lines.forEach((line) => results.add(line));
      finished = true;
    } catch (error) {
      if (error.name !== "AbortError") outcome.append(problem(error));
    }
    ended = performance.now();
    clearInterval(timer);
    refresh(finished ? "Finished" : "Stopped before the end");
    outcome.prepend(progress);
    actions.replaceChildren(...nodes(hasRows() && [
      saveButton("Save JSON Lines", `${stem}.jsonl`, () => save(results.jsonl)),
      saveButton("Save CSV", `${stem}.csv`, () => save(results.csv)),
    ]));
  }

  function save(spool) {
    saved = true;
    return spool.parts();
  }

  const element = el("article", { class: "batch" },
    el("div", { class: "title" }, el("h2", {}, title), actions), progress, bar, outcome,
    nodes(given).map((text) => note(text)), notes, census, failures.element, answers.element);
  run();
  const isRunning = () => ended === null && !stopper.signal.aborted;
  return {
    name,
    element,
    isRunning,
    stop: () => stopper.abort(),
    seconds: () => ((ended ?? performance.now()) - started) / 1000,
    isWhole: () => isRunning() || finished,
    isUnsaved: () => isRunning() || (hasRows() && !saved),
  };
}
