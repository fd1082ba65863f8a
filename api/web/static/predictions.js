// Each model's own probabilities, right or wrong.
import { el, note, table } from "./dom.js";
import { className, decimal, grouped, hue, percent, taskName } from "./format.js";
import { modelLink } from "./models.js";
import { isComputed } from "./verdict.js";

// Smaller probabilities are in the bar's description and the download.
const leastShown = 0.01;

function bar({ task, classes, probabilities }) {
  const all = classes.map((value, i) => `${className(task, value)}: ${percent(probabilities[i])}`).join(", ");
  return el("span", { class: "bar", role: "img", "aria-label": all, title: all }, classes.map((value, i) => {
    const part = el("span", { class: hue(task, value) });
    part.style.width = `${100 * probabilities[i]}%`;
    return part;
  }));
}

function odds({ task, classes, probabilities, value: chosen, or_more: orMore }) {
  return classes.map((value, i) => ({ value, p: probabilities[i] }))
    .filter(({ p }) => p >= leastShown)
    .sort((a, b) => b.p - a.p)
    .map(({ value, p }) => [el("span", { class: `odds ${hue(task, value)}` },
      el("b", {}, orMore && value === chosen && "≥", className(task, value)), ` ${percent(p)}`), " "]);
}

function remark({ value, or_more: orMore }, truth) {
  if (value === null) return el("span", { class: "remark" }, "abstains");
  const right = orMore ? truth.value >= value : truth.value === value;
  return isComputed(truth) && !right && el("span", { class: "remark wrong" }, "wrong");
}

function byTask(answer, predictions) {
  return el("div", { class: "pair predictions" }, Object.entries(taskName).map(([task, name]) => {
    const rows = predictions.filter((p) => p.task === task)
      .map((p) => [[modelLink(p.model), p.caveat ? el("small", {}, p.caveat) : null], [bar(p), odds(p), remark(p, answer[task])]]);
    return rows.length > 0 && table([`${name} model`, "Probabilities"], rows);
  }));
}

function baseline({ mestre_nagao: { sum, max_prime: bound, rank: value }, rank }) {
  const text = `The paper’s baseline ends the Mestre–Nagao sum at ${grouped(bound)}, where it is ${decimal(sum, 2)}, and guesses ${value} for the rank. `;
  return note(text, remark({ value }, rank));
}

export function predictionsSection(answer) {
  const inside = answer.predictions.filter((p) => p.in_range);
  const outside = answer.predictions.filter((p) => !p.in_range);
  return el("section", { id: "predictions" },
    el("h3", {}, "What each model says"),
    note(inside.length
      ? "Each works from its own features, so it can be wrong where the answer above is not. A “signed” model is told the root number, and an “interval” model the bounds too."
      : "No model is in range."),
    inside.length > 0 && byTask(answer, inside),
    baseline(answer),
    outside.length > 0 && el("details", {},
      el("summary", {}, `Out of range, and not to be believed: ${outside.length} more`),
      byTask(answer, outside)));
}
