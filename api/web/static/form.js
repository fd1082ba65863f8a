// The two forms. They pass on what they hold as text, which only the server reads.
import { el } from "./dom.js";
import { curveExamples, familyExamples } from "./examples.js";
import { linkTo } from "./link.js";

const [curveForm, familyForm] = ["ask", "ask-family"].map((id) => document.getElementById(id));
const options = document.getElementById("options");
// No family is longer, and a larger file would stall the text box.
const longestFamilyFile = 1 << 22;

const controlsOf = (parent) => [...parent.querySelectorAll(":is(input, select, textarea):not([type=radio])")];

function setControl(control, value) {
  if (control.type === "checkbox") control.checked = value === control.value;
  else control.value = value ?? "";
}

/** The values of the controls in `parent` that `fields`, of a link or a form, sets. */
const valuesOf = (parent, fields) =>
  Object.fromEntries(controlsOf(parent).map(({ name }) => [name, fields.get(name)?.trim()]).filter(([, value]) => value));

export const optionsOf = (fields) => valuesOf(options, fields);

export const familyOf = (fields) => valuesOf(familyForm, fields);

function fitText(area) {
  area.rows = Math.min(8, area.value.split("\n").length);
}

// The names of the options that the user typed. Any other came with a link.
let typed = new Set();

/** A link's options belong to its curve, and go when that does. */
function dropLinkedOptions() {
  for (const control of controlsOf(options)) {
    if (!typed.has(control.name)) setControl(control, null);
  }
}

function fill(form, fields) {
  for (const control of controlsOf(form)) setControl(control, fields.get(control.name));
  form.querySelectorAll("textarea").forEach(fitText);
}

/** Puts a link's fields into the form for curves. */
export function fillCurveForm(fields, typedNames) {
  typed = new Set(typedNames);
  fill(curveForm, fields);
  options.open = Object.keys(optionsOf(fields)).length > 0;
}

export function fillFamilyForm(fields) {
  fill(familyForm, fields);
  familyForm.elements.mode.value = fields.get("family") && !fields.get("t") ? "search" : "fibres";
  showMode();
}

/** The fields of the other mode keep their text, and are not sent. */
function showMode() {
  for (const set of familyForm.querySelectorAll("fieldset")) set.hidden = set.disabled = set.name !== familyForm.elements.mode.value;
}

/** Shows the form for a "curve" or a "family", or neither. */
export function showForm(subject) {
  curveForm.hidden = subject !== "curve";
  familyForm.hidden = subject !== "family";
}

/** Calls onText(fields, names of the typed options) with each question, and onFile(file, options) with each file of curves. */
export function watchForms(onText, onFile) {
  watchForm(curveForm, curveExamples, (fields) => onText(fields, [...typed]));
  options.addEventListener("input", ({ target }) => typed.add(target.name));
  curveForm.elements.curve.addEventListener("input", dropLinkedOptions);

  watchForm(familyForm, familyExamples, (fields) => onText(fields, []));
  familyForm.addEventListener("change", showMode);

  watchFiles((file) => {
    if (!familyForm.hidden) return openFamily(file);
    dropLinkedOptions();
    onFile(file, optionsOf(new FormData(curveForm)));
  });
}

function watchForm(form, examples, onFields) {
  form.querySelector(".examples").append(...Object.entries(examples).map(([name, fields]) => el("a", { href: linkTo(fields) }, name)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onFields(valuesOf(form, new FormData(form)));
  });
  for (const area of form.querySelectorAll("textarea")) area.addEventListener("input", () => fitText(area));
  form.querySelector("textarea").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
}

/** A family's file has its own sections. */
async function openFamily(file) {
  if (file.size > longestFamilyFile) return alert(`${file.name} is too long to be a family. A file of curves is opened under Curves.`);
  familyForm.elements.family.value = await file.text();
  familyForm.elements.sections.value = "";
  familyForm.querySelectorAll("textarea").forEach(fitText);
}

function watchFiles(onFile) {
  const input = document.getElementById("file");
  for (const choose of document.querySelectorAll(".choose")) choose.addEventListener("click", () => input.click());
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
