// Families, their search, and the keeping of unsaved tables.
import assert from "node:assert/strict";
import { test } from "node:test";
import { command, download, screenshot } from "./harness.js";
import { column, compute, fact, finished, link, phone, scrollsSideways, settled, text, upload, visit } from "./user.js";

test("fibres are asked for by keyboard, and the singular ones are counted", async (t) => {
  const family = "y^2 = x(x - 1)(x - t)";
  const page = await visit(t, "/");
  await page.getByRole("link", { name: "Families", exact: true }).press("Enter");
  await page.getByText("From a formula").waitFor();
  await screenshot(page, "families");
  const tabs = async (count) => {
    for (let i = 0; i < count; i++) await page.keyboard.press("Tab");
  };
  await tabs(3);
  await page.keyboard.type(family);
  await tabs(4);
  await page.keyboard.type("-1..2, 2/4");
  await page.keyboard.press("Enter");
  assert.equal(await finished(page), "Finished: 3 answered, 2 singular fibres skipped.");
  assert.equal(await page.getByText("Rows with errors").isVisible(), false);
  assert.deepEqual(await column(page, "t"), ["−1", "2", "1/2"]);
  assert.equal(String(await download(page, "Save CSV")), command(["predict", "--family", family, "--t=-1..2,2/4", "--format", "csv"]));

  await page.locator("tbody a").first().click();
  assert.match(await fact(page, "Fibre"), /^at t = −1,/);
  assert.match(await fact(page, "Conductor"), /^32 /);
  await page.getByLabel("sections").fill("0\n\n5");
  await page.getByRole("button", { name: "Compute" }).click();
  assert.match(await page.getByRole("alert").textContent(), /section/);
});

test("a family's file is searched on a phone, and the winners saved as the command line's", async (t) => {
  const family = "y^2 = x^3 - x + t^2";
  const page = await visit(t, "/#families", phone);
  await settled(page);
  await upload(page, "family.json", JSON.stringify({ family, sections: ["0", ["1", "-t"]] }, null, 1));
  await page.waitForFunction(() => document.getElementById("family").value !== "");
  await page.getByLabel("Search for high rank").check();
  for (const [name, value] of Object.entries({ height: "30", top: "4", max_prime: "1000" })) await page.locator(`#ask-family [name=${name}]`).fill(value);
  await page.locator("select").selectOption("−1");
  const flags = ["score", "--family", family, "--section", "0", "--section", "[1,-t]", "--height", "30", "--top", "4", "--max-prime", "1000", "--root-number=-1", "--format", "csv"];
  for (const certify of [false, true]) {
    await page.locator("#ask-family [name=certify]").setChecked(certify);
    await Promise.all([page.waitForResponse("**/v1/search"), page.getByRole("button", { name: "Compute" }).click()]);
    assert.equal(await finished(page), "Finished: 4 answered.");
    assert.equal(String(await download(page, "Save CSV")), command([...flags, `--certify=${certify}`]));
  }
  assert.deepEqual(await column(page, "Root number"), Array(4).fill("−1exact"));
  assert.equal(await scrollsSideways(page), false);
  await screenshot(page, "phone-search");
});

test("a learned search shows the rank that ordered it", async (t) => {
  const page = await visit(t, link({ family: "[t,1]", height: 10, max_prime: 1000, top: 3, learned: true }));
  await finished(page);
  const rows = command(["score", "--family", "[t,1]", "--height", "10", "--max-prime", "1000", "--top", "3", "--learned", "--format", "jsonl"]);
  assert.deepEqual(await column(page, "Expected rank"), rows.trim().split("\n").map((row) => JSON.parse(row).merit.toFixed(2)));
});

test("a search shows its progress, can be stopped, and says when it is refused", async (t) => {
  const page = await visit(t, "/#family=y^2=x^3+t*x+1&height=30000&max_prime=4000");
  await page.getByText(/^Searching: sieving, \d+%/).waitFor();
  assert.ok(await page.getByRole("progressbar").isVisible());
  assert.equal(await page.locator("#family").inputValue(), "y^2=x^3+t*x+1");
  await screenshot(page, "searching");
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByText(/^Stopped before the end/).waitFor();
  await page.locator("[name=height]").fill("1000000");
  await page.keyboard.press("Enter");
  assert.match(await page.getByRole("alert").textContent(), /limit/);
});

test("unsaved tables outlive the next file and question", async (t) => {
  const page = await visit(t, "/");
  await settled(page);
  for (const [name, curve] of [["first.txt", "11a1"], ["second.txt", "37a1"]]) {
    await upload(page, name, `${curve}\n`);
    await page.getByRole("link", { name: curve, exact: true }).waitFor();
  }
  await compute(page, "14a1\n15a1");
  await finished(page);
  await compute(page, "17a1");
  assert.deepEqual(await page.locator("#unsaved a").allTextContents(), ["first.txt", "second.txt", "pasted list"]);
  await screenshot(page, "unsaved", {});
  await page.getByRole("button", { name: "Discard second.txt" }).click();
  await page.getByRole("link", { name: "first.txt" }).click();
  assert.match(String(await download(page, "Save CSV")), /\n[^,]*,11a1,/);
  await page.getByRole("link", { name: "pasted list" }).click();
  await page.getByRole("link", { name: "15a1" }).waitFor();
  assert.equal(await page.locator("#unsaved").isVisible(), false);
});

test("a table under way is stopped, or a stopped one begun again, only by consent", async (t) => {
  const page = await visit(t, link({ curve: "[0,0,0,4003,9669]", twist: "1..300000" }));
  const asked = async (answer, act) => {
    const message = page.waitForEvent("dialog").then(async (dialog) => {
      await dialog[answer]();
      return dialog.message();
    });
    await act();
    return message;
  };
  await page.getByText(/^Working: [1-9]/).waitFor();
  assert.match(await asked("dismiss", () => upload(page, "next.txt", "11a1\n")), /still being answered/);
  assert.match(await text(page, ".progress"), /^Working/);
  await asked("accept", () => upload(page, "next.txt", "11a1\n"));
  await finished(page);
  await page.getByRole("link", { name: "Twists of" }).click();
  await page.getByText(/^Stopped before the end: [1-9]/).waitFor();
  assert.match(await asked("dismiss", () => page.getByRole("button", { name: "Compute" }).click()), /drop its unsaved answers/);
  assert.match(await text(page, ".progress"), /^Stopped/);
});
