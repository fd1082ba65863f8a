// The view of one L-function.
import { el, facts, note } from "./dom.js";
import { arithmetic, localData } from "./evidence.js";
import { asGiven, minus, prose, sentence, weierstrass } from "./format.js";
import { linkTo } from "./link.js";
import { isCurveLike, pictures } from "./pictures.js";
import { predictionsSection } from "./predictions.js";
import { linkButton, saveButton } from "./save.js";
import { conductorBasis, valueText, verdictCard } from "./verdict.js";

function title({ minimal_model: invariants, curve, twist }) {
  if (invariants) return weierstrass(invariants);
  if (curve) return [twist && "A twist of ", asGiven(curve)];
  return prose`${twist ? "A twist of an" : "An"} $L$-function, by its coefficients`;
}

function conductor({ conductor, conductor_part: part, character, bad_primes: all }) {
  if (conductor === null) return part ? `not found; a multiple of ${part}` : "not found";
  const bad = all?.filter((local) => local.conductor_exponent > 0);
  if (character || !bad?.length) return conductor;
  if (bad.length === 1 && bad[0].conductor_exponent === 1) return `${conductor}, prime`;
  const powers = bad.map(({ prime, conductor_exponent: e }, i) => [i > 0 && " · ", prime, e > 1 && el("sup", {}, e)]);
  return [conductor, " = ", powers];
}

function degree({ degree, character, curve, twist }) {
  if (!character) return String(degree);
  return prose`${degree}: the product $L(E, s + ½) L(χ, s)$, with $χ$ of discriminant ${minus(character)}.
    ${curve && !twist && ["It is not ", el("a", { href: linkTo({ curve, twist: character }) }, `the twist by ${minus(character)}`), "."]}`;
}

const otherSums = (sums) =>
  sums.map(({ name, value, reason, rank_at_most: bound }) => [
    `Sum ${name}`,
    value === null ? reason : minus(value.toPrecision(5)) + (bound == null ? "" : `, so the analytic rank is at most ${bound} under GRH`),
  ]);

/** Shows a reply of /v1/explain/text. */
export function answerView({ reply, text }) {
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
      ["Label", !answer.twist && answer.label],
      ["Fibre", answer.t && prose`at $t$ = ${minus(answer.t)}, ${asGiven(answer.curve)}`],
      ["Twist", answer.twist && [answer.curve && ["of ", asGiven(answer.curve), " "], `by the discriminant ${minus(answer.twist)}`]],
      ["Conductor", [conductor(answer), conductorBasis(answer)]],
      ["Would fit", answer.nearby_conductor && `the conductor ${answer.nearby_conductor}`],
      ["Would fit", answer.nearby_gamma && `the gamma shifts [${answer.nearby_gamma.join(", ")}]`],
      ["Degree", degree(answer)],
      ["CM", answer.cm && `by the order of discriminant ${minus(answer.cm)}`],
      ...otherSums(answer.sums ?? [])),
    answer.bad_primes && localData(answer),
    el("div", { class: "pair" }, verdictCard("Root number", "root_number", answer), verdictCard(answer.curve ? "Rank" : "Order of vanishing", "rank", answer)),
    arithmetic(answer),
    pictures(reply),
    (isCurveLike(reply) || answer.predictions.length > 0) && predictionsSection(answer));
}
