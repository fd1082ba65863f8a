// The three pictures of an L-function, from the series of /v1/explain.
import { chart, figure, key } from "./chart.js";
import { el } from "./dom.js";
import { binCentres, coefficient, decimal, grouped, percent, prose, sentence, typeset } from "./format.js";
import { modelLink } from "./models.js";
import { linear, logarithmic, signedLogarithmic } from "./scale.js";

const zero = { kind: "rule", y: 0, style: "zero" };

function binsChart({ values, murmuration }, marks, spec) {
  const xs = binCentres((values ?? murmuration.plus.mean).length);
  const read = (i) => [
    `bin ${i + 1}`,
    values ? `: ${decimal(values[i], 2)}` : "",
    murmuration ? `; averages ${decimal(murmuration.plus.mean[i], 2)} and ${decimal(murmuration.minus.mean[i], 2)}` : "",
  ];
  const y = linear(marks.flatMap((mark) => mark.y ?? [...mark.low, ...mark.high]));
  return chart({ x: linear([0, 1], 0), y, xName: prose`$p / N$`, marks: [zero, ...marks.map((mark) => ({ ...mark, x: xs }))], points: { xs, read }, ...spec });
}

function binsFigure({ bins, answer }) {
  const { values, murmuration } = bins;
  const sides = murmuration ? [[murmuration.plus, "hue-0", prose`$w = +1$`], [murmuration.minus, "hue-1", prose`$w = −1$`]] : [];
  const averages = sides.map(([{ mean }, style, name]) => ({ kind: "line", y: mean, style, name: ["average for ", name] }));
  const spreads = sides.map(([{ mean, deviation }, style]) =>
    ({ kind: "band", style, low: mean.map((m, i) => m - deviation[i]), high: mean.map((m, i) => m + deviation[i]) }));
  const own = values ? [{ kind: "dots", y: values, style: "ink", name: prose`this $L$-function` }] : [];
  return figure("bins", "Binned coefficients and murmurations",
    [
      key([...own, ...averages]),
      values && binsChart(bins, [...spreads, ...averages, ...own], {
        height: 300,
        yName: prose`mean of ${coefficient(answer.character)} in each of ${values.length} bins`,
        description: "The binned coefficients, over the averages for each root number",
      }),
      murmuration && binsChart(bins, averages, {
        yName: values ? "the two averages, magnified" : prose`mean of ${coefficient(answer.character)}: the averages alone`,
        description: "The two averages, which oscillate in opposite phase",
      }),
    ],
    !values && prose`This $L$-function is not drawn: ${typeset(bins.reason)}. `,
    murmuration && prose`The averages are over ${grouped(murmuration.plus.count + murmuration.minus.count)} $L$-functions of degree
      ${answer.degree} with $N$ ≤ ${grouped(murmuration.max_conductor)}. `,
    murmuration && values && "The bands are one standard deviation: a single bin says little, and the small models weigh them all.");
}

/** The server gives the averages over curves only beside a list that could be a curve's. */
export const isCurveLike = ({ answer, bins }) => Boolean(answer.curve ?? bins.murmuration);

function sumFigure(explanation) {
  const { running_sum: { bounds, values }, answer: { degree } } = explanation;
  const y = linear([...values, 0.5, -0.5], 0.08);
  const stride = Math.ceil((y.high - y.low) / 8);
  const limits = [];
  for (let rank = 0; 0.5 - rank >= y.low; rank += stride) limits.push({ kind: "rule", y: 0.5 - rank, style: "dashed", label: `r = ${rank}` });
  const end = prose`At $X$ = ${grouped(bounds.at(-1))} it is ${decimal(values.at(-1), 2)}`;
  return figure("sum", "Mestre–Nagao sum",
    chart({
      x: logarithmic(2, Math.max(10, bounds.at(-1))), y, xName: prose`$X$`,
      yName: prose`$∑ a_p log p / p$ over good $p ≤ X$, divided by $log X$`,
      marks: [...(isCurveLike(explanation) ? limits : [zero]), { kind: "line", x: bounds, y: values, style: "ink" }],
      description: `The sum as X grows. It ends at ${decimal(values.at(-1), 2)}.`,
      points: { xs: bounds, read: (i) => prose`$X$ = ${grouped(bounds[i])}: ${decimal(values[i], 3)}` },
    }),
    isCurveLike(explanation)
      ? prose`Conjecturally it tends to $½ − r$${degree === 4 ? " for a typical curve" : ""}, but slowly.
        ${end}, nearest to the limit for rank ${Math.max(0, Math.round(0.5 - values.at(-1)))}.`
      : prose`Each $a_p$ is scaled to weight 1. For a primitive $L$-function it should tend slowly to $½ − r$ if that is symplectic,
        and to $−½ − r$ if orthogonal. ${end}.`);
}

const chance = ({ probability: p }) => (p >= 0.5 ? `${percent(p)} for +1` : `${percent(1 - p)} for −1`);

function resonanceFigure({ resonance: { stages, model, reason } }) {
  if (!stages) return figure("resonance", "Resonance", null, sentence(reason));
  const last = stages.at(-1);
  // Each stage doubles the work, so the steps are even on a logarithmic axis.
  const steps = [0, ...stages.map((_, i) => i + 1)];
  const found = [0, ...stages.map((stage) => stage.log_odds)];
  const expected = [0, ...stages.map((stage) => stage.expected)];
  const guide = (sign, style, name) => ({ kind: "line", x: steps, y: expected.map((size) => sign * size), style: `dashed ${style}`, name });
  const marks = [
    zero,
    guide(1, "hue-0", prose`expected if $w = +1$`),
    guide(-1, "hue-1", prose`if $w = −1$`),
    { kind: "line", x: steps, y: found, style: "ink", name: "found" },
    { kind: "dots", x: steps.slice(1), y: found.slice(1), style: "ink" },
  ];
  const read = (i) => [`${grouped(stages[i].samples)} samples: ${decimal(stages[i].log_odds, 1)}`, model ? `; ${chance(stages[i])}` : ""];
  return figure("resonance", "Resonance",
    [key(marks), chart({
      x: linear([0, Math.max(4, stages.length)], 0.01), xName: "steps, each twice the work",
      y: signedLogarithmic(1.5 * Math.max(10, ...expected, ...found.map(Math.abs))), yName: prose`evidence for $w = +1$, as heuristic log odds`,
      marks, description: `The evidence as it builds. It ends at ${decimal(last.log_odds, 1)}.`, points: { xs: steps.slice(1), read },
    })],
    prose`The trace of the functional equation in the Euler product over $p$ ≤ ${grouped(last.max_prime)}, with no factoring. `,
    stages.length === 1 && "It ended after one step. ",
    model ? prose`From it ${modelLink(model)} gives ${chance(last)}.` : "No model is in range to turn it into a probability.");
}

/** The bins come first and tall, unless there are only the averages to show. */
export function pictures(explanation) {
  const [bins, sum, resonance] = [binsFigure, sumFigure, resonanceFigure].map((draw) => draw(explanation));
  return el("div", { class: "pair" }, explanation.bins.values ? [bins, el("div", { class: "stack" }, sum, resonance)] : [sum, resonance, bins]);
}
