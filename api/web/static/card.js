// The view of one model's card.
import * as api from "./api.js";
import { el, facts, note, table } from "./dom.js";
import { filtersFigure } from "./filters.js";
import { className, decimal, grouped, percent, sentence, taskName, typeset } from "./format.js";
import { rangeText } from "./models.js";
import { linkButton, saveButton } from "./save.js";

const partNames = {
  test: "Test",
  validation: "Validation",
  generalization_1: "Past the range, to twice its end",
  generalization_2: "From there to four times",
};

function scores(metrics) {
  const parts = new Set([...Object.keys(partNames), ...Object.keys(metrics)].filter((part) => metrics[part]));
  return table(["Data", "Rows", "Accuracy", "95% interval", "Matthews", "Log loss", "Calibration error"], [...parts].map((part) => {
    const m = metrics[part];
    return [partNames[part] ?? part, grouped(m.rows), m.accuracy.toFixed(4), m.interval.map((end) => end.toFixed(4)).join(" to "),
      decimal(m.matthews, 3), m.log_loss.toFixed(3), m.calibration_error.toFixed(4)];
  }), 6);
}

function confusion(card, names) {
  const rows = card.metrics.test.confusion.map((counts, i) =>
    [names[i], ...counts.map((count, k) => el(i === k ? "b" : "span", {}, grouped(count)))]);
  return el("section", {}, el("h3", {}, "Test answers"), table(["Truth", ...names.map((name) => `said ${name}`)], rows, names.length));
}

export async function cardView(name, signal) {
  const { reply: card, text } = await api.card(name, signal);
  const names = card.classes.map((value, i) => (card.open_ended && i === card.classes.length - 1 ? "≥" : "") + className(card.task, value));
  const stem = `${card.name}-${card.version}`;
  return el("article", {},
    el("div", { class: "title" },
      el("h2", { class: "code" }, card.name),
      el("p", { class: "actions" }, linkButton(),
        saveButton("Save card", `${stem}.json`, () => [text]),
        saveButton("Save ONNX", `${stem}.onnx`, async () => [await api.onnx(card.name)]))),
    el("p", {}, sentence(card.summary)),
    facts(
      ["Answers", `${taskName[card.task]}${card.feature.kind === "interval" ? " above its lower bound" : ""}: ${names.join(", ")}`],
      ["Abstains", card.abstain_below && `below a probability of ${percent(card.abstain_below)}`],
      ["Range", rangeText(card.range)],
      ["Data", typeset(`${grouped(card.data.rows)} rows: ${card.data.source}`)],
      ["Labels", typeset(card.data.labels)],
      ["Parameters", grouped(card.parameters)],
      ["Version", el("span", { class: "code" }, card.version)]),
    filtersFigure(card),
    el("section", {}, el("h3", {}, "Scores"), scores(card.metrics),
      note("Training and selection never saw the test rows. Calibration error is the mean gap between stated probability and accuracy.")),
    el("div", { class: "pair" }, confusion(card, names)),
    el("details", {}, el("summary", {}, "Recipe"), el("pre", {}, JSON.stringify(card.recipe, null, 2))));
}
