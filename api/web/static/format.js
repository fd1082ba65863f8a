// Writes numbers and formulas. An integer that can pass 2^53 stays a string throughout.
import { el, nodes } from "./dom.js";

export const minus = (value) => String(value).replace(/^-/, "−");

/** Groups an integer's digits in threes. */
export const grouped = (integer) => minus(integer).replace(/\B(?=(\d{3})+$)/g, ",");

export const shortened = (text, most = 48) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

export const decimal = (x, places) => minus(x.toFixed(places));

/** A probability, never rounded to certainty. */
export function percent(p) {
  if (p > 0.9999) return ">99.99%";
  if (p < 0.0001) return "<0.01%";
  return `${(100 * p).toFixed(p > 0.99 || p < 0.01 ? 2 : 1)}%`;
}

export const className = (task, value) => (task === "root_number" && value > 0 ? "+1" : minus(value));

/** The colour that a root number or rank has in every picture. */
export const hue = (task, value) => `hue-${task === "root_number" ? (1 - value) / 2 : Math.min(value, 5)}`;

export const taskName = { root_number: "Root number", rank: "Rank" };

/** Sets letters in italics, and the character after _ or ^ as a script. */
function math(text) {
  return el("span", { class: "math" }, text.match(/log|[_^]?./gu).map((token) => {
    if (token.length === 2) return el(token[0] === "_" ? "sub" : "sup", {}, /\p{L}/u.test(token[1]) ? el("i", {}, token[1]) : token[1]);
    return /^\p{L}$/u.test(token) ? el("i", {}, token) : token;
  }));
}

/** A template of our own words, with $formulas$. The values put into it stay as they are. */
export const prose = (literals, ...values) =>
  nodes(literals.map((literal, i) => [literal.split("$").map((part, k) => (k % 2 ? math(part) : part)), values[i]]));

/** The Weierstrass equation with these a-invariants. */
export function weierstrass([a1, a2, a3, a4, a6]) {
  const term = (coefficient, monomial) => {
    const digits = coefficient.replace("-", "");
    return digits !== "0" && [digits === coefficient ? " +\u00a0" : " −\u00a0", digits === "1" && monomial ? "" : digits, monomial ? math(monomial) : ""];
  };
  return nodes(math("y^2"), term(a1, "xy"), term(a3, "y"), " = ", math("x^3"), term(a2, "x^2"), term(a4, "x"), term(a6, ""));
}

/** A curve as it was given: as a formula if it is a short one in x, y and t, and otherwise as code. */
export const asGiven = (text) =>
  /^(?:[xyt\d ()[\],+=*-]|\^\d(?!\d)){1,120}$/.test(text)
    ? nodes(text.replaceAll("-", "−").replace(/\*(?=[xyt(])/g, "").split(/(?=[ +−])/).map(math).map((part) => [part, el("wbr")]))
    : el("span", { class: "code" }, text);

/** A polynomial in T, from its ascending coefficients. */
export const polynomial = (coefficients) =>
  el("span", { class: "math" }, coefficients.map(String).map((coefficient, i) => {
    const digits = coefficient.replace("-", "");
    if (i === 0 || digits === "0") return i === 0 && minus(coefficient);
    return [digits === coefficient ? " + " : " − ", digits !== "1" && digits, math(i === 1 ? "T" : `T^${i}`)];
  }));

/** What the bins average. */
export const coefficient = (isProduct) => (isProduct ? prose`$χ(p) + a_p/√p$` : prose`$a_p$`);

/** The middle of each of `count` equal parts of (0, 1]. */
export const binCentres = (count) => Array.from({ length: count }, (_, i) => (i + 0.5) / count);

const noReason = "no reason was given";

/** The server's plain text, with its a_p and <= set as mathematics. */
export const typeset = (text = noReason) => nodes(text.replaceAll("<=", "≤").split("a_p").map((part, i) => [i > 0 && math("a_p"), part]));

export const sentence = (text = noReason) => typeset(`${text.replace(/^[a-z](?!_)/, (letter) => letter.toUpperCase())}.`);
