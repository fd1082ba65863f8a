// What a user does and sees. A test file that imports this gets a server and a browser.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { open, startBrowser, startServer } from "./harness.js";

export let browser, server;
before(async () => {
  server = await startServer();
  browser = await startBrowser();
});
after(() => Promise.all([browser?.close(), server?.stop()]));

export const visit = (t, path, options) => open(t, browser, server.url + path, options);
export const link = (fields) => `/#${new URLSearchParams(fields)}`;
export const text = async (page, selector) => (await page.locator(selector).first().textContent()).replace(/\s+/g, " ");
export const verdicts = async (page) => [await text(page, "#root_number .headline"), await text(page, "#rank .headline")];
export const settled = (page) => page.locator('#view[aria-busy="false"]').waitFor({ state: "attached" });
export const scrollsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);

export async function upload(page, name, content) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: "Open a file" }).click()]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function compute(page, curve) {
  await page.locator("#curve").fill(curve);
  await Promise.all([page.waitForResponse("**/v1/explain/text?*"), page.getByRole("button", { name: "Compute" }).click()]);
  await settled(page);
}

export const option = (page, name) => page.locator(`#options [name="${name}"]`);
export const conductor = async (page) => (await text(page, 'dt:text-is("Conductor") + dd')).match(/^\d+/)[0];
export const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const finished = (page) => page.getByText(/^Finished/).textContent();
export const fact = (page, name) => text(page, `dt:text-is("${name}") + dd`);

/** Fails on an error's notice, or on what JavaScript prints for a value that is missing. */
export async function assertSound(page, message) {
  assert.doesNotMatch(await page.locator("#view").innerHTML(), /NaN|undefined|null|Infinity|\[object|class="problem"/, message);
}

/** The texts under a heading of the table of answers. */
export const column = (page, heading) =>
  page.locator('section:has(> h3:text-is("Answers")) table').evaluate((table, heading) => {
    const i = [...table.rows[0].cells].findIndex((cell) => cell.textContent === heading);
    return [...table.tBodies[0].rows].map((row) => row.cells[i].textContent);
  }, heading);
