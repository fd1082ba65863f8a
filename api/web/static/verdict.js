// Says what an answer is, and what its basis does and does not promise.
import { el, facts, note } from "./dom.js";
import { className, percent, prose, sentence } from "./format.js";
import { modelLink } from "./models.js";

export const badge = (basis) => el("span", { class: `basis ${basis}` }, basis);

export const isComputed = ({ basis }) => basis === "exact" || basis === "numerical";

export function valueText(task, verdict) {
  if (verdict.value !== null) return className(task, verdict.value);
  return verdict.likely_at_least ? `≥ ${verdict.likely_at_least}?` : "?";
}

/** The leading coefficient, to the places that its error leaves meaningful. */
function leading({ value: rank, leading_coefficient: value, error_estimate: error }) {
  const places = Math.min(10, Math.max(0, Math.floor(-Math.log10(error ?? 1e-10))));
  const name = [prose`$L(1)$`, prose`$L′(1)$`][rank] ?? prose`$L$${el("sup", {}, `(${rank})`)}(1)/${rank}!`;
  return el("span", { class: "math" }, name, ` ≈ ${places ? value.toFixed(places) : value.toPrecision(1)}`);
}

function numericalRank(verdict, degree) {
  const series = degree === 3 ? "curve’s " : "";
  return [
    prose`From the ${series}$L$-series: ${leading(verdict)}. `,
    verdict.value >= 2 && "The lower derivatives vanish to working precision, which is strong evidence but no proof.",
    verdict.value === 1 && prose`The sign forces $L(1) = 0$.`,
  ];
}

function grounds(task, verdict, degree) {
  switch (verdict.basis) {
    case "exact":
      return "The product of the local root numbers. Neither a model nor floating point is involved.";
    case "numerical":
      if (task === "rank") return numericalRank(verdict, degree);
      return prose`The only sign with which the $L$-series passes a numerical test of its functional equation.`;
    case "predicted":
      return prose`A guess by ${modelLink(verdict.model)}, which gives it ${el("strong", {}, percent(verdict.probability))}. That figure
        is calibrated on data like the model’s own, and may not hold for a curve picked for being unusual.`;
    default:
      return sentence(verdict.reason);
  }
}

export const verdictCard = (title, task, answer) =>
  el("section", { class: `verdict ${answer[task].basis}`, id: task },
    el("h3", {}, title),
    el("p", { class: "headline" }, el("output", { "aria-live": "off" }, valueText(task, answer[task])), badge(answer[task].basis)),
    el("p", {}, grounds(task, answer[task], answer.degree)));

export const welcomeView = () =>
  el("section", { class: "welcome" },
    el("h2", {}, "Every answer says what it rests on"),
    facts(
      [badge("exact"), "Computed in integers, from the reduction at each bad prime."],
      [badge("numerical"), prose`Read from the $L$-series, in floating point with an estimate of the error.`],
      [badge("predicted"), "Guessed by a model inside the range that it was trained on, with a calibrated probability."],
      [badge("unknown"), "None of those was possible, and the answer says why."]),
    note(prose`rootnum takes elliptic curves over ℚ, their products with a quadratic character, curves of genus 2, and bare
      lists of $a_p$. A file may be an LMFDB download, one of Cremona’s tables, CSV, JSON Lines, Parquet, or a curve to a line.`));
