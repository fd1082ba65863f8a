// The arithmetic behind an answer: local data, points, and the terms of the BSD formula.
import { el, facts, note, table } from "./dom.js";
import { className, minus, polynomial, prose } from "./format.js";

export function localData({ degree, bad_primes: bad }) {
  const genus2 = degree === 4;
  const reduction = (local) => (genus2 ? (local.euler_factor ? polynomial(local.euler_factor) : "not counted") : local.kodaira);
  const sign = (local) => (local.root_number ? className("root_number", local.root_number) : "open");
  return el("details", { id: "local" }, el("summary", {}, "Local data"),
    table([prose`$p$`, genus2 ? prose`$L_p(T)$` : "Kodaira symbol", "Conductor exponent", prose`$w_p$`],
      bad.map((local) => [local.prime, reduction(local), local.conductor_exponent, sign(local)]), 2),
    note(genus2 ? prose`The root number is $w = ∏ w_p$.` : prose`The root number is $w = −∏ w_p$.`,
      degree === 3 && " These are the curve’s own.",
      bad.some((local) => !local.root_number) && " An open one is not given by the reduction."));
}

function points({ rank, minimal_model: minimal }) {
  return el("section", { id: "points", class: "points" },
    el("h3", {}, rank.points.length === 1 ? "A point of infinite order" : `${rank.points.length} independent points`),
    table([prose`$x$`, prose`$y$`], rank.points.map((point) => point.map((coordinate) => el("span", { class: "code" }, coordinate)))),
    note(`On ${minimal ? "the minimal model above" : "the curve as given"}. Independence is proved by reduction modulo primes.`));
}

function terms({ torsion, period, tamagawa_product: tamagawa, regulator, analytic_sha: sha, rank }) {
  return el("section", { id: "bsd" },
    el("h3", {}, "Terms of the BSD formula"),
    facts(
      ["Torsion", torsion && (torsion.map((n) => `ℤ/${n}`).join(" × ") || "trivial")],
      ["Real period", period],
      ["Tamagawa product", tamagawa],
      ["Regulator", regulator && [regulator, rank.points && ", of these points"]],
      ["Leading coefficient", rank.leading_coefficient],
      ["Analytic order of Ш", sha]),
    note(
      period && "The period counts the real components. ",
      sha && rank.points && "The order of Ш takes the points to generate the group. ",
      rank.leading_by_bsd && prose`The $L$-series singled out the order of Ш, and the coefficient’s further digits rest on the formula.`));
}

export function arithmetic(answer) {
  const hasTerms = Boolean(answer.torsion ?? answer.period ?? answer.tamagawa_product ?? answer.analytic_sha);
  return (hasTerms || answer.rank.points) && el("div", { class: "pair" }, hasTerms && terms(answer), answer.rank.points && points(answer));
}
