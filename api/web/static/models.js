// The list of models in service.
import * as api from "./api.js";
import { el, note, table } from "./dom.js";
import { grouped, minus, prose, taskName, typeset } from "./format.js";

export const modelLink = (name) => el("a", { href: `#model=${encodeURIComponent(name)}`, class: "code model" }, name);

/** A bound on the conductor, exactly: by a power of ten where that is shorter. */
function bound(digits) {
  const figures = digits.replace(/0+$/, "");
  if (digits.length <= 7 || figures.length > digits.length - 4) return grouped(digits);
  return [figures !== "1" && `${figures.replace(/^\d(?=\d)/, "$&.")}·`, "10", el("sup", {}, digits.length - 1)];
}

export function conductors({ min_conductor: least, max_conductor: most }) {
  if (!least && !most) return "any";
  return el("span", { class: "math" }, least && [bound(least), " ≤ "], prose`$N$`, most && [" ≤ ", bound(most)]);
}

/** All that a card's range says, in words. */
export const rangeText = (range) => [
  `Degree ${range.degrees.join(", ")}; conductor `, conductors(range),
  range.max_genus2_conductor && [" (up to ", bound(range.max_genus2_conductor), " in degree 4)"],
  range.min_primes && prose`; at least ${grouped(range.min_primes)} $a_p$`,
  range.max_power && prose`; $a_p$ up to an $X$ with $N ≤ X$${el("sup", {}, range.max_power)}`,
  range.max_family_rank && prose`; families of rank at most ${range.max_family_rank} over ℚ($t$)`,
  range.characters && `; characters of discriminant ${range.characters.map(minus).join(", ")}`,
  range.max_torsion && `; at most ${range.max_torsion} torsion points`,
  range.generic && range.degrees.some((degree) => degree < 4) && "; no CM",
  range.generic && range.degrees.includes(4) && "; Sato–Tate group USp(4)",
];

export async function modelsView(signal) {
  const { models } = (await api.models(signal)).reply;
  const list = table(["Model", "What it is", "Trained on", "Parameters", "Test accuracy"],
    models.map((m) => [modelLink(m.name), typeset(m.summary), conductors(m.range), grouped(m.parameters), m.test_accuracy.toFixed(4)]), 2);
  const filter = ({ target }) => {
    const words = target.value.toLowerCase().split(/\s+/);
    list.querySelectorAll("tbody tr").forEach((row, i) => {
      const { task, summary, range } = models[i];
      const text = [row.textContent, summary, task, taskName[task], "degree", ...range.degrees].join(" ").toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    });
  };
  return el("article", { class: "models" },
    el("div", { class: "title" },
      el("h2", {}, `${models.length} models in service`),
      el("input", { type: "search", "aria-label": "Filter the models", placeholder: "Filter: d2 rank", input: filter })),
    note("Each accuracy is on that model’s own test set, so figures for different kinds of model are not comparable."),
    list);
}
