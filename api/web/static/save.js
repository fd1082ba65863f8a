// Buttons that take a result off the page.
import { button, el, problem } from "./dom.js";

/** A button in a view's title that downloads what `content` returns or resolves to: a list of strings and blobs. */
export const saveButton = (text, name, content) =>
  button(text, async ({ target }) => {
    const title = target.closest(".title");
    if (title.nextElementSibling?.matches(".problem")) title.nextElementSibling.remove();
    try {
      const href = URL.createObjectURL(new Blob(await content(), { type: "application/octet-stream" }));
      el("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      title.after(problem({ title: `Could not save ${name}`, detail: error.message }));
    }
  });

export const linkButton = () =>
  button("Copy link", async ({ target }) => {
    try {
      await navigator.clipboard.writeText(location.href);
      target.textContent = "Link copied";
    } catch {
      // There is no clipboard on plain HTTP beyond this machine.
      target.textContent = "The link is in the address bar";
    }
  });
