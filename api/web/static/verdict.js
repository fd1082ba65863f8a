// Says what an answer is, and what its basis does and does not promise.
import { el, facts } from "./dom.js";
import { className, minus, percent, prose, sentence } from "./format.js";
import { modelLink } from "./models.js";

export const badge = (basis) => el("span", { class: `basis ${basis}` }, basis);

export const isComputed = ({ basis }) => ["exact", "bounds", "numerical"].includes(basis);

/** What is established of a rank whose bounds do not meet, if anything is. */
export function intervalText({ at_least: least, at_most: most }) {
  if (most == null) return least > 0 && `≥ ${least}`;
  return most > least && `${least} to ${most}`;
}

export const valueText = (task, verdict) => (verdict.value === null ? intervalText(verdict) || "?" : className(task, verdict.value));

/** Marks a conductor that is not simply exact. */
export function conductorBasis({ conductor, conductor_basis: basis }) {
  if (conductor === null || basis === "exact") return null;
  return basis === "unknown" ? ", as given" : [" ", badge(basis)];
}

// A list's centre depends on its weight, which its answer does not repeat.
function leading({ leading_coefficient: value, value: rank }, isCurve) {
  const centre = isCurve ? "1" : prose`$s_0$`;
  const name = [prose`$L$(${centre})`, prose`$L′$(${centre})`][rank] ?? prose`$L$${el("sup", {}, `(${rank})`)}(${centre})/${rank}!`;
  return [el("span", { class: "math" }, name, ` ≈ ${minus(value)}`), !isCurve && prose` at the centre $s_0$`];
}

const numericalRank = ({ rank, character, curve }) => [
  prose`From the ${character ? "curve’s " : ""}$L$-series`,
  rank.leading_coefficient ? [": ", leading(rank, Boolean(curve)), ". "] : ". ",
  rank.value >= 2 && "The lower derivatives vanish to working precision, which is strong evidence but no proof.",
  rank.value === 1 && "The sign forces the central value to be 0.",
];

function guess(task, { model, probability }, { curve }) {
  const chance = el("strong", {}, percent(probability));
  if (task === "root_number" && (!model || !curve)) {
    return prose`A guess by resonance in the Euler product, which gives ${chance} to this sign${curve ? "" : " and this conductor together"}.
      ${model && [modelLink(model), " agrees."]}`;
  }
  if (!model) return prose`A guess within the bounds, with probability ${chance}.`;
  return prose`A guess by ${modelLink(model)}, which gives it ${chance}. That figure
    is calibrated on data like the model’s own, and may not hold for a curve picked for being unusual.`;
}

function grounds(task, answer) {
  const verdict = answer[task];
  switch (verdict.basis) {
    case "exact":
      return "The product of the local root numbers. Neither a model nor floating point is involved.";
    case "bounds":
      return verdict.assumes.length ? "The lower and upper bounds meet." : "The lower and upper bounds meet, and assume nothing: this is a proof.";
    case "numerical":
      if (task === "rank") return numericalRank(answer);
      return prose`The only sign with which the $L$-series passes a numerical test of its functional equation.`;
    case "predicted":
      return guess(task, verdict, answer);
    default:
      return sentence(verdict.reason);
  }
}

const methods = {
  points: "independent points",
  isogeny_descent: "descent by isogeny",
  two_selmer: "the 2-Selmer group",
  cassels_tate: "the Cassels–Tate pairing",
  explicit_formula: "the explicit formula",
  l_series: "the L-series",
  parity: "the parity of the root number",
};

const conjectures = {
  GRH: "the generalised Riemann hypothesis",
  BSD: "the Birch and Swinnerton-Dyer conjecture",
  parity: "the parity conjecture",
};

/** What is established of the rank, whatever a model makes of the rest. */
function interval(rank) {
  const end = (value, by) => by && `${value}, by ${methods[by] ?? by}`;
  return facts(
    ["At least", end(rank.at_least, rank.at_least_by)],
    ["At most", end(rank.at_most, rank.at_most_by)],
    ["Assumes", rank.assumes.map((name) => conjectures[name] ?? name).join("; ")],
    ["A guess", rank.likely_at_least && `${rank.likely_at_least} or more, with probability ${percent(rank.probability)}`],
    ["To settle", rank.to_settle && sentence(rank.to_settle)]);
}

export const verdictCard = (title, task, answer) =>
  el("section", { class: `verdict ${answer[task].basis}`, id: task },
    el("h3", {}, title),
    el("p", { class: "headline" }, el("output", { "aria-live": "off" }, valueText(task, answer[task])), badge(answer[task].basis)),
    el("p", {}, grounds(task, answer)),
    task === "rank" && interval(answer.rank));
