// The view of a file's answers, which fills as they stream in.
import * as api from "./api.js";
import { button, el, nodes, note, problem, table } from "./dom.js";
import { className, decimal, grouped, minus, percent, sentence, taskName } from "./format.js";
import { lineGroups, parse } from "./json.js";
import { linkTo } from "./link.js";
import { saveButton } from "./save.js";
import { badge, valueText } from "./verdict.js";

// Only so many rows are kept to be shown. The downloads have them all.
const keptRows = 5000;
const pageRows = 50;
const refreshMilliseconds = 250;
const blobLength = 1 << 21;

/** Gathers text into blobs, which the browser may keep on disk. */
class Spool {
  blobs = [];
  text = "";
  add(text) {
    this.text += text;
    if (this.text.length < blobLength) return;
    this.blobs.push(new Blob([this.text]));
    this.text = "";
  }
  parts = () => [...this.blobs, this.text];
}

class Results {
  count = 0;
  failed = 0;
  answers = [];
  failures = [];
  notes = [];
  // For each task, how many answers have each value, by basis.
  census = { root_number: new Map(), rank: new Map() };
  csv = new Spool();
  jsonl = new Spool();

  add(line) {
    const [json, csv] = line.split("\t");
    if (csv) this.csv.add(`${csv}\n`);
    if (!json) return;
    const item = parse(json);
    if (item.fatal) throw item.error;
    this.jsonl.add(`${json}\n`);
    if (item.note && this.notes.length < pageRows) this.notes.push(item.note);
    this.count++;
    const kept = item.error ? this.failures : this.answers;
    if (kept.length < keptRows) kept.push(item);
    if (item.error) this.failed++;
    else for (const task in this.census) this.tally(this.census[task], item[task]);
  }

  tally(counts, { value, basis }) {
    if (!counts.has(value)) counts.set(value, {});
    counts.get(value)[basis] = (counts.get(value)[basis] ?? 0) + 1;
  }
}

function censusTable(task, counts, total) {
  const order = (value) => (value === null ? Infinity : task === "rank" ? value : -value);
  return table([taskName[task], "Basis", "Curves", "Share"],
    [...counts].sort(([a], [b]) => order(a) - order(b)).flatMap(([value, bases]) => Object.entries(bases).map(([basis, count]) =>
      [value === null ? "?" : className(task, value), badge(basis), grouped(count), `${((100 * count) / total).toFixed(1)}%`])), 2);
}

const shortened = (text) => (text.length > 48 ? `${text.slice(0, 47)}…` : text);

function answerRow(answer, { max_prime, effort }) {
  const verdict = (task) => {
    const { basis, value, probability } = answer[task];
    return [el("b", { class: "value" }, valueText(task, answer[task])), badge(basis), value !== null && basis === "predicted" && ` ${percent(probability)}`];
  };
  // Where the file's own hints may have been needed, the conductor stands in for them.
  const hard = answer.degree === 4 || answer.conductor?.length > 30;
  const link = linkTo({ curve: answer.curve, character: answer.character, conductor: hard && answer.conductor, max_prime, effort });
  return [
    shortened(String(answer.id ?? "")),
    [
      answer.curve ? el("a", { href: link, class: "code" }, shortened(answer.curve)) : "coefficients",
      answer.character && el("small", {}, `with character ${minus(answer.character)}`),
    ],
    verdict("root_number"), verdict("rank"),
    answer.conductor === null ? "?" : shortened(answer.conductor),
    decimal(answer.mestre_nagao.sum, 2),
  ];
}

/** A table that shows more of a growing list on request. Call `refresh` with the whole count. */
function pagedTable(title, headings, numeric, items, row) {
  const holder = el("div");
  const extent = el("span", { class: "note" });
  let [wanted, shown, total] = [pageRows, 0, 0];
  const more = button("Show more", () => {
    wanted *= 4;
    refresh(total);
  });
  const element = el("section", {}, el("h3", {}, title), holder, el("p", { class: "actions" }, more, extent));
  function refresh(count) {
    total = count;
    if (shown !== Math.min(wanted, items.length)) {
      shown = Math.min(wanted, items.length);
      holder.replaceChildren(table(headings, items.slice(0, shown).map(row), numeric));
    }
    element.hidden = total === 0;
    more.hidden = shown === items.length;
    extent.textContent = shown < total ? `The first ${grouped(shown)} of ${grouped(total)}. The downloads have them all.` : "";
  }
  return { element, refresh };
}

/** Starts to answer a file, and returns at once with the element that fills. */
export function startBatch(file, { conductor, bad_primes, ...options }) {
  let [running, finished, saved] = [true, false, false];
  const results = new Results();
  const stopper = new AbortController();
  const progress = el("p", { class: "progress" });
  const outcome = el("div", { role: "status" });
  const notes = el("div");
  const census = el("div", { class: "pair" });
  const failures = pagedTable("Rows with errors", ["Line", "Id", "Error"], 0, results.failures,
    ({ line, id, error }) => [line, shortened(String(id ?? "")), error.detail]);
  const answers = pagedTable("Answers", ["Id", "Curve", "Root number", "Rank", "Conductor", "Mestre–Nagao"], 2, results.answers,
    (answer) => answerRow(answer, options));
  const stem = `${file.name.replace(/\.\w+$/, "")}.rootnum`;
  const actions = el("p", { class: "actions" }, button("Stop", () => stopper.abort()));

  function refresh(state) {
    const answered = results.count - results.failed;
    progress.textContent = `${state}: ${grouped(answered)} answered${results.failed ? `, ${grouped(results.failed)} with errors` : ""}.`;
    notes.replaceChildren(...results.notes.map((text) => note(sentence(text))));
    census.replaceChildren(...nodes(answered > 0 && Object.entries(results.census).map(([task, counts]) => censusTable(task, counts, answered))));
    failures.refresh(results.failed);
    answers.refresh(answered);
  }

  async function run() {
    refresh("Working");
    const timer = setInterval(refresh, refreshMilliseconds, "Working");
    try {
      const stream = await api.batch(file, options, stopper.signal);
      for await (const lines of lineGroups(stream)) lines.forEach((line) => results.add(line));
      finished = true;
      refresh("Finished");
    } catch (error) {
      refresh("Stopped before the end");
      if (error.name !== "AbortError") outcome.append(problem(error));
    }
    running = false;
    clearInterval(timer);
    outcome.prepend(progress);
    actions.replaceChildren(...nodes(results.count > 0 && [
      saveButton("Save JSON Lines", `${stem}.jsonl`, () => save(results.jsonl)),
      saveButton("Save CSV", `${stem}.csv`, () => save(results.csv)),
    ]));
  }

  function save(spool) {
    saved = true;
    return spool.parts();
  }

  const applied = Object.entries(options).map(([name, value]) => `${name} = ${value}`).join(", ");
  const element = el("article", { class: "batch" },
    el("div", { class: "title" }, el("h2", {}, file.name), actions), progress, outcome,
    Boolean(conductor ?? bad_primes) && note("A conductor or bad primes belong to one curve, so those options were left out."),
    applied !== "" && note(`Options: ${applied}. A row’s own come first.`),
    notes, census, failures.element, answers.element);
  run();
  return {
    element,
    stop: () => stopper.abort(),
    isWhole: () => running || finished,
    isUnsaved: () => running || (results.count > 0 && !saved),
  };
}
