// The form. It passes on what it holds as text, which only the server reads.
import { el } from "./dom.js";
import { linkTo } from "./link.js";

const form = document.getElementById("ask");
const optionNames = ["character", "conductor", "bad_primes", "max_prime", "effort", "curve_column", "columns"];

const examples = {
  "389a1": { curve: "389a1" },
  "rank 3": { curve: "y^2 + y = x^3 - 7x + 6" },
  "degree 3": { curve: "[0,1,1,-2,0]", character: "-3" },
  "genus 2": { curve: "y^2 + (x^3 + x + 1)y = -x^4 - x^2" },
  "conductor near 10¹⁸": { curve: "[0,0,0,200003,33000007]" },
  "twelve coefficients": { curve: '{"lfunction": {"degree": 2, "conductor": "37", "ap": [-2, -3, -2, -1, -5, -2, 0, 0, 2, 6, -4, -1]}}' },
};

/** The options that a link or the form sets. */
export const optionsOf = (fields) => Object.fromEntries(optionNames.filter((name) => fields.get(name)?.trim()).map((name) => [name, fields.get(name).trim()]));

const currentOptions = () => optionsOf(new FormData(form));

function fitText() {
  form.elements.curve.rows = Math.min(8, form.elements.curve.value.split("\n").length);
}

// The names of the options that the user typed. Any other came with a link.
let typed = new Set();

/** A link's options belong to its curve, and go when that does. */
function dropLinkedOptions() {
  for (const name of optionNames) {
    if (!typed.has(name)) form.elements[name].value = "";
  }
}

/** Puts a link's fields into the form. */
export function fillForm(fields, typedNames) {
  typed = new Set(typedNames);
  for (const name of ["curve", ...optionNames]) form.elements[name].value = fields.get(name) ?? "";
  document.getElementById("options").open = Object.keys(optionsOf(fields)).length > 0;
  fitText();
}

export function showForm(shown) {
  form.hidden = !shown;
}

/** Calls onText(fields, names of the typed options) with each question, and onFile(file, options) with each file. */
export function watchForm(onText, onFile) {
  document.getElementById("examples").append(...Object.entries(examples).map(([name, fields]) => el("a", { href: linkTo(fields) }, name)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onText({ curve: form.elements.curve.value.trim(), ...currentOptions() }, [...typed]);
  });
  document.getElementById("options").addEventListener("input", ({ target }) => typed.add(target.name));
  form.elements.curve.addEventListener("input", fitText);
  form.elements.curve.addEventListener("input", dropLinkedOptions);
  form.elements.curve.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  watchFiles((file) => {
    dropLinkedOptions();
    onFile(file, currentOptions());
  });
}

function watchFiles(onFile) {
  const input = document.getElementById("file");
  document.getElementById("choose").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files.length) onFile(input.files[0]);
    input.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer.files.length) onFile(event.dataTransfer.files[0]);
    });
  }
}
