// Says what an answer is, and what its basis does and does not promise.
import { el, facts, note } from "./dom.js";
import { className, percent, prose, sentence } from "./format.js";
import { modelLink } from "./models.js";

export const badge = (basis) => el("span", { class: `basis ${basis}` }, basis);

export const isComputed = ({ basis }) => ["exact", "bounds", "numerical"].includes(basis);

export function valueText(task, verdict) {
  if (verdict.value !== null) return className(task, verdict.value);
  if (verdict.at_most != null) return `${verdict.at_least} to ${verdict.at_most}`;
  return verdict.at_least ? `≥ ${verdict.at_least}` : "?";
}

function leading({ leading_coefficient: value, value: rank }) {
  const name = [prose`$L(1)$`, prose`$L′(1)$`][rank] ?? prose`$L$${el("sup", {}, `(${rank})`)}(1)/${rank}!`;
  return el("span", { class: "math" }, name, ` ≈ ${value}`);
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
    case "bounds":
      return verdict.assumes.length ? "The lower and upper bounds meet." : "The lower and upper bounds meet, and assume nothing: this is a proof.";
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

const methods = {
  points: "independent points",
  isogeny_descent: "descent by 2-isogeny",
  two_selmer: "the 2-Selmer group",
  cassels_tate: "the Cassels–Tate pairing",
  explicit_formula: "the explicit formula",
  l_series: "the L-series",
  parity: "the parity of the root number",
};

/** What is established of the rank, whatever a model makes of the rest. */
function interval(rank) {
  const end = (value, by) => by && `${value}, by ${methods[by] ?? by}`;
  return facts(
    ["At least", end(rank.at_least, rank.at_least_by)],
    ["At most", end(rank.at_most, rank.at_most_by)],
    ["Assumes", rank.assumes.join(", ")],
    ["To settle", rank.to_settle && sentence(rank.to_settle)]);
}

export const verdictCard = (title, task, answer) =>
  el("section", { class: `verdict ${answer[task].basis}`, id: task },
    el("h3", {}, title),
    el("p", { class: "headline" }, el("output", { "aria-live": "off" }, valueText(task, answer[task])), badge(answer[task].basis)),
    el("p", {}, grounds(task, answer[task], answer.degree)),
    task === "rank" && interval(answer.rank));

export const welcomeView = () =>
  el("section", { class: "welcome" },
    el("h2", {}, "Every answer says what it rests on"),
    facts(
      [badge("exact"), "Computed in integers, from the reduction at each bad prime."],
      [badge("bounds"), "Independent points meet an upper bound on the rank. Any conjecture behind that is named."],
      [badge("numerical"), prose`Read from the $L$-series, in floating point with an estimate of the error.`],
      [badge("predicted"), "Guessed by a model inside the range that it was trained on, with a calibrated probability."],
      [badge("unknown"), "None of those was possible, and the answer says why."]),
    note(prose`rootnum takes elliptic curves over ℚ, their products with a quadratic character, curves of genus 2, and bare
      lists of $a_p$. A file may be an LMFDB download, one of Cremona’s tables, CSV, JSON Lines, Parquet, or a curve to a line.`));
