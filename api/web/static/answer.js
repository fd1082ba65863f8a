// The view of one L-function.
import * as api from "./api.js";
import { el, facts, note, table } from "./dom.js";
import { asGiven, className, minus, prose, sentence, weierstrass } from "./format.js";
import { pictures } from "./pictures.js";
import { predictionsSection } from "./predictions.js";
import { linkButton, saveButton } from "./save.js";
import { badge, valueText, verdictCard } from "./verdict.js";

function title({ minimal_model: invariants, curve }) {
  if (invariants) return weierstrass(invariants);
  return curve ? asGiven(curve) : prose`An $L$-function, by its coefficients`;
}

function conductor({ conductor, conductor_part: part, degree, bad_primes: all }) {
  if (conductor === null) return part ? `not found; a multiple of ${part}` : "not found";
  if (degree === 3 || !all) return conductor;
  const bad = all.filter((local) => local.conductor_exponent > 0);
  if (bad.length === 1 && bad[0].conductor_exponent === 1) return `${conductor}, prime`;
  const powers = bad.map(({ prime, conductor_exponent: e }, i) => [i > 0 && " · ", prime, e > 1 && el("sup", {}, e)]);
  return [conductor, " = ", powers];
}

function conductorBasis({ conductor, conductor_basis: basis }) {
  if (conductor === null || basis === "exact") return null;
  return basis === "unknown" ? ", as given" : [" ", badge(basis)];
}

const pointsSection = ({ rank, minimal_model: minimal }) =>
  el("details", { class: "points", open: rank.points.length <= 8 ? "" : null }, el("summary", {}, `Independent points (${rank.points.length})`),
    table([prose`$x$`, prose`$y$`], rank.points),
    note(`They lie on ${minimal ? "the minimal model above" : "the curve as given"}, and are proved independent by reduction modulo primes.`));

function degree(answer) {
  if (answer.degree !== 3) return String(answer.degree);
  return prose`3: $L(E, s + ½) L(χ, s)$, with $χ$ of discriminant ${minus(answer.character)}`;
}

function localData({ degree, bad_primes: bad }) {
  const genus2 = degree === 4;
  const reduction = (local) => (genus2 ? (local.euler_factor ?? []).map(minus).join(", ") : local.kodaira);
  const sign = (local) => (local.root_number ? className("root_number", local.root_number) : "open");
  return el("details", {}, el("summary", {}, "Local data"),
    table([prose`$p$`, genus2 ? "Euler factor, ascending" : "Kodaira symbol", "Conductor exponent", prose`$w_p$`],
      bad.map((local) => [local.prime, reduction(local), local.conductor_exponent, sign(local)]), 2),
    note(genus2 ? prose`The root number is $w = ∏ w_p$.` : prose`The root number is $w = −∏ w_p$.`));
}

const otherSums = (sums) =>
  sums.map(({ name, value, reason, rank_at_most: bound }) => [
    `Sum ${name}`,
    value === null ? reason : minus(value.toPrecision(5)) + (bound == null ? "" : `, so the analytic rank is at most ${bound} under GRH`),
  ]);

export async function answerView(given, options, signal) {
  const { reply, text } = await api.explain(given, options, signal);
  const { answer } = reply;
  const said = (task) => `${valueText(task, answer[task])} (${answer[task].basis})`;
  return el("article", { "data-summary": `Root number ${said("root_number")}, rank ${said("rank")}.` },
    el("div", { class: "title" },
      el("h2", {}, title(answer)),
      el("p", { class: "actions" }, linkButton(),
        saveButton("Save JSON", "rootnum.json", () => [text]),
        saveButton("Save CSV", "rootnum.csv", () => [reply.csv]))),
    reply.note && note(sentence(reply.note)),
    facts(
      ["Id", answer.id?.toString()],
      ["Label", answer.label],
      ["Conductor", [conductor(answer), conductorBasis(answer)]],
      ["Degree", degree(answer)],
      ["CM", answer.cm && `by the order of discriminant ${minus(answer.cm)}`],
      ["Torsion", answer.torsion && (answer.torsion.map((n) => `ℤ/${n}`).join(" × ") || "trivial")],
      ["Period", answer.period],
      ["Tamagawa product", answer.tamagawa_product],
      ["Regulator of the points", answer.regulator],
      ["Analytic order of Ш", answer.analytic_sha],
      ...otherSums(answer.sums ?? [])),
    answer.bad_primes && localData(answer),
    el("div", { class: "pair" }, verdictCard("Root number", "root_number", answer), verdictCard("Rank", "rank", answer)),
    answer.rank.points && pointsSection(answer),
    pictures(reply),
    predictionsSection(answer));
}
