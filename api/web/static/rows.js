// The tables of many answers: a row for each, and the counts of their values.
import { button, el, note, table } from "./dom.js";
import { className, decimal, grouped, minus, percent, prose, sentence, shortened, taskName } from "./format.js";
import { linkTo } from "./link.js";
import { badge, conductorBasis, intervalText, isComputed, valueText } from "./verdict.js";

const pageRows = 50;

function verdictCell(task, { [task]: verdict, root_number: sign }) {
  if (!verdict) return null;
  const { basis, value, probability, reason } = verdict;
  const remarks = task === "rank" ? [value !== null && intervalText(verdict), verdict.assumes.length > 0 && `assuming ${verdict.assumes.join(", ")}`] : [];
  // Where both are unknown, the root number says why.
  const why = (task === "root_number" || sign.value !== null) && [reason, verdict.to_settle && `to settle: ${verdict.to_settle}`].filter(Boolean);
  return [
    el("b", { class: "value" }, valueText(task, verdict)), badge(basis), value !== null && basis === "predicted" && ` ${percent(probability)}`,
    el("small", {}, remarks.filter(Boolean).join("; ")),
    why.length > 0 && el("details", {}, el("summary", {}, "Why"), why.map((text) => el("small", {}, sentence(text)))),
  ];
}

const pointsCell = ({ rank, minimal_model: minimal }) =>
  rank?.points && el("details", {}, el("summary", { "aria-label": `${rank.points.length} independent points` }, rank.points.length),
    el("small", {}, `On ${minimal ? `the minimal model [${minimal}]` : "the curve as given"}`),
    rank.points.map((point) => el("div", { class: "code" }, `[${point.join(", ")}]`)));

const digits = (integer) => (integer.length > 24 ? `${integer.slice(0, 8)}… (${integer.length} digits)` : integer);

function conductorCell(row) {
  if (row.conductor === undefined) return null;
  if (row.conductor === null) return row.conductor_part ? `a multiple of ${digits(row.conductor_part)}` : "?";
  return [digits(row.conductor), conductorBasis(row), row.nearby_conductor && el("small", {}, `${row.nearby_conductor} would fit`)];
}

const identity = [
  { heading: () => "Id", cell: ({ id }) => id != null && shortened(String(id)) },
  { heading: () => prose`$t$`, cell: ({ t }) => t && minus(shortened(t)) },
  { heading: () => "Twist", cell: ({ twist }) => twist && minus(twist) },
];

export const failureColumns = [
  { heading: () => "Line", cell: ({ line }) => line },
  ...identity,
  { heading: () => "Error", cell: ({ error }) => error.detail },
];

/** The columns of answers, or of a search's winners, which may have none. A curve links to its `fieldsOfRow`. */
export const answerColumns = (fieldsOfRow) => [
  ...identity,
  {
    heading: () => "Curve",
    cell: (row) => [
      row.curve ? el("a", { href: linkTo(fieldsOfRow(row)), class: "code" }, shortened(row.curve, 40)) : "coefficients",
      row.character && el("small", {}, `degree 3 product with character ${minus(row.character)}`),
    ],
  },
  { heading: () => "Root number", cell: (row) => verdictCell("root_number", row) },
  { heading: () => "Rank", cell: (row) => verdictCell("rank", row) },
  { heading: () => "Points", cell: pointsCell },
  { heading: () => "Leading coefficient", numeric: true, cell: ({ rank }) => rank?.leading_coefficient && minus(rank.leading_coefficient) },
  { heading: () => "Analytic Ш", numeric: true, cell: (row) => row.analytic_sha },
  { heading: () => "Conductor", numeric: true, cell: conductorCell },
  // Unless a model gave it, a winner's merit is its sum but for the sign.
  { heading: () => "Expected rank", numeric: true, cell: ({ merit, sum }) => merit !== undefined && Math.abs(merit) !== Math.abs(sum) && decimal(merit, 2) },
  { heading: () => "Mestre–Nagao", numeric: true, cell: ({ sum, mestre_nagao: baseline }) => (sum === undefined ? decimal(baseline.sum, 2) : decimal(sum, 4)) },
];

/** A table that shows more of a growing list on request, without its empty columns. Call `refresh` with the whole count. */
export function pagedTable(title, columns, items) {
  const holder = el("div");
  const extent = el("span", { class: "note" });
  let [wanted, total] = [pageRows, 0];
  // Cells are made once, so that points that were unfolded stay so.
  const rows = [];
  const more = button("Show more", () => {
    wanted *= 4;
    refresh(total);
  });
  const element = el("section", {}, el("h3", {}, title), holder, el("p", { class: "actions" }, more, extent));
  function refresh(count) {
    total = count;
    const added = items.slice(rows.length, wanted).map((item) => columns.map(({ cell }) => cell(item)));
    if (added.length > 0) {
      rows.push(...added);
      const isUsed = columns.map((_, i) => rows.some((row) => row[i]));
      const used = (list) => list.filter((_, i) => isUsed[i]);
      holder.replaceChildren(table(used(columns).map(({ heading }) => heading()), rows.map(used), used(columns).filter(({ numeric }) => numeric).length));
    }
    element.hidden = total === 0;
    more.hidden = rows.length === items.length;
    extent.textContent = rows.length < total ? `The first ${grouped(rows.length)} of ${grouped(total)}. The downloads have them all.` : "";
  }
  return { element, refresh };
}

/** How many answers have each value and basis, and the mean rank if no rank is a guess. */
export function censusTable(task, counts, total) {
  const order = (value) => (value === null ? Infinity : task === "rank" ? value : -value);
  const groups = [...counts].sort(([a], [b]) => order(a) - order(b))
    .flatMap(([value, bases]) => Object.entries(bases).map(([basis, count]) => ({ value, basis, count })));
  return groups.length > 0 && el("div", {},
    table([taskName[task], "Basis", "Count", "Share"], groups.map(({ value, basis, count }) =>
      [value === null ? "?" : className(task, value), badge(basis), grouped(count), `${((100 * count) / total).toFixed(1)}%`]), 2),
    task === "rank" && groups.every(isComputed) &&
      note(`Mean rank ${decimal(groups.reduce((sum, { value, count }) => sum + value * count, 0) / total, 4)}.`));
}
