// Turns the fields of a form or link into requests. A question has `single`, which asks for one
// answer, or `many`, which describes a table of them for batch.js, or both if only the server can tell.
import * as api from "./api.js";
import { asGiven, shortened } from "./format.js";

const settingsText = (settings) => Object.entries(settings).map(([name, value]) => `${name} = ${shortened(value)}`).join(", ");

/** A file's answers, under the form's options. */
export function fileQuestion(file, { conductor, points, ...options }) {
  const { bad_primes, certify, max_prime, effort } = options;
  return {
    name: file.name,
    stem: `${file.name.replace(/\.\w+$/, "")}.rootnum`,
    open: (signal) => api.batch(file, options, signal),
    notes: [
      Boolean(conductor ?? points) && "A conductor or points belong to one curve, so those options were left out.",
      Object.keys(options).length > 0 && `Options: ${settingsText(options)}. A row’s own come first.`,
    ],
    fieldsOfRow({ curve, twist, character, degree, conductor }) {
      // Where the file's own hints may have been needed, the conductor stands in for them. A twist's is not its curve's.
      const hard = !twist && (degree === 4 || conductor?.length > 30);
      return { curve, twist, character, conductor: hard && conductor, bad_primes, certify, max_prime, effort };
    },
  };
}

export function curveQuestion(text, options) {
  const name = options.twist && !text.includes("\n") ? `Twists of ${shortened(text, 32)} by ${shortened(options.twist)}` : "pasted list";
  return {
    single: (signal) => api.explain(text, options, signal),
    many: { ...fileQuestion(new File([text], name), options), stem: options.twist ? "twists.rootnum" : "pasted list.rootnum" },
  };
}

export function familyQuestion({ family, sections, ...settings }) {
  const { t, certify, effort } = settings;
  const subject = { family, sections: sections?.split("\n").filter((line) => line.trim()) };
  const table = (kind, stem, open) => ({
    name: `${kind} ${shortened(family, 32)}, ${settingsText(settings)}`,
    title: [`${kind} `, asGiven(shortened(family, 120))],
    stem,
    open,
    notes: [`With ${settingsText(settings)}.`],
    fieldsOfRow: (row) => ({ family, sections, t: row.t, certify, effort }),
  });
  if (!t) return { many: table("The best fibres of", "search.rootnum", (signal) => api.search({ ...subject, ...settings }, signal)) };
  const request = JSON.stringify({ ...subject, ...settings });
  return {
    single: (signal) => api.explain(request, {}, signal),
    many: table("Fibres of", "fibres.rootnum", (signal) => api.batch(request, {}, signal)),
  };
}
