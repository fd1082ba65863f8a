import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { download, open, predict, screenshot, startProxy, startServer } from "./harness.js";
import { assertSound, browser, compute, conductor, finished, link, option, phone, scrollsSideways, server, settled, text, upload, verdicts, visit } from "./user.js";

test("a curve is answered, pictured and linked by keyboard alone", async (t) => {
  const page = await visit(t, "/");
  await page.getByText("Every answer says").waitFor();
  await screenshot(page, "welcome");
  for (let i = 0; i < 6; i++) await page.keyboard.press("Tab");
  await page.keyboard.type("y^2 + y = x^3 + x^2 - 2x");
  await page.keyboard.press("Enter");
  assert.deepEqual(await verdicts(page), ["+1exact", "2numerical"]);
  assert.equal(await text(page, "#status"), "Root number +1 (exact), rank 2 (numerical).");
  assert.match(await text(page, "#rank"), /≈ 0\.7593/); // 0.759316... in Cremona's tables
  assert.match(await text(page, "#predictions"), /cnn-d2-rank-full-f3/);
  await page.locator("#bins circle").nth(63).waitFor();
  assert.equal(await page.locator("#bins polyline").count(), 4);
  assert.equal(await page.locator("#resonance polyline").count(), 3);

  // The first of 64 bins of (0, 389] holds a_2 = -2, a_3 = -2 and a_5 = -3.
  await page.locator("#bins .area").first().press("Home");
  assert.match(await text(page, "#bins .readout"), /^bin 1: −2\.33;/);

  await page.reload();
  assert.deepEqual(await verdicts(page), ["+1exact", "2numerical"]);
  assert.equal(await page.locator("#curve").inputValue(), "y^2 + y = x^3 + x^2 - 2x");
});

test("every example is answered", async (t) => {
  const page = await visit(t, "/", { viewport: { width: 1200, height: 1290 } });
  await settled(page);
  const examples = await page.locator(".examples a").evaluateAll((links) => links.map(({ hash }) => hash));
  assert.ok(examples.length >= 10);
  for (const [i, hash] of examples.entries()) {
    await Promise.all([page.waitForResponse("**/v1/**"), page.evaluate((hash) => { location.hash = hash; }, hash)]);
    await settled(page);
    if (await page.locator(".batch").count()) assert.match(await finished(page), /^Finished: [1-9]\d* answered(, \d singular fibres skipped)?\.$/);
    else assert.match((await verdicts(page))[0], /^[+−]1(exact|numerical)$/);
    await assertSound(page, hash);
    await screenshot(page, `example-${i + 1}`);
  }
});

test("large integers arrive whole, and text stays text", async (t) => {
  const [id, a6] = ["123456789012345678901234567890", "9007199254740993"];
  const page = await visit(t, link({ curve: `{"id": ${id}, "curve": [0, 0, 1, -1, ${a6}], "models": ["none"]}` }));
  assert.match(await text(page, "#view h2"), new RegExp(`${a6}$`));
  assert.match(await text(page, "#view dl"), new RegExp(id));
  assert.match(String(await download(page, "Save CSV")), new RegExp(`\n${id},.*"\\[0,0,1,-1,${a6}\\]"`));
  assert.match(String(await download(page, "Save JSON")), new RegExp(`"id":${id},`));

  // A file's id comes back as the number that it was.
  await upload(page, "one.jsonl", `{"id": ${id}, "curve": "11a1"}\n`);
  await page.getByRole("cell", { name: id }).waitFor();

  await page.locator("#curve").fill('{"id": "<b>$x$</b>", "curve": "11a1"}');
  await page.getByRole("button", { name: "Compute" }).click();
  await page.locator("dd").getByText("<b>$x$</b>", { exact: true }).waitFor();

  await page.locator("#curve").fill("[0,0]");
  await page.keyboard.press("Enter");
  assert.match(await page.getByRole("alert").textContent(), /singular/i);
});

test("text reaches the server as it was typed", async (t) => {
  const page = await visit(t, "/#curve=y^2=x^3-2x^2+x-3");
  assert.equal(await conductor(page), "1848");
  for (const path of ["/#curve=y%5E2=x%5E3-2x%5E2+x-3", link({ curve: "y^2 = x^3 - 2 x^2 + x - 3" })]) {
    await page.goto("about:blank");
    await page.goto(server.url + path);
    assert.equal(await conductor(page), "1848", path);
  }
  await compute(page, "y^2 + y = x^3\n - x");
  assert.equal(await conductor(page), "37");
  assert.equal(String(await download(page, "Save CSV")).split("\n")[0], predict("37a1", "--format", "csv").split("\n")[0]);
  await compute(page, '{"curve":[-7,1.23457E+12]}');
  assert.match(await page.getByRole("alert").textContent(), /^Rounded number/);

  await compute(page, "One curve\n11a1");
  await page.getByText(/One curve.* title/).waitFor();
  await compute(page, "Some curves\n11a1\n37a1");
  assert.equal(await finished(page), "Finished: 2 answered.");
  await page.getByText(/Some curves.* title/).waitFor();
  await compute(page, `# ${"long ".repeat(2000)}\n11a1\n37a1\n389a1`);
  await page.reload();
  assert.equal(await finished(page), "Finished: 3 answered.");
  assert.ok(page.url().endsWith("#pasted"));
});

test("typed options stay, and a link's go with its curve", async (t) => {
  const page = await visit(t, "/");
  await page.getByRole("link", { name: "degree 3 product" }).click();
  assert.equal(await conductor(page), "1167");
  await upload(page, "one.txt", "11a1\n");
  await page.getByRole("cell", { name: "11", exact: true }).waitFor();
  await option(page, "character").fill("-3");
  await upload(page, "two.txt", "11a1\n");
  assert.match(await page.getByRole("row", { name: "with character −3" }).textContent(), /33/);
  await download(page, "Save CSV");

  await option(page, "character").fill("");
  await option(page, "conductor").fill("37");
  await option(page, "bad_primes").fill("2 37, 5");
  await compute(page, "11a1");
  assert.match(await page.getByRole("alert").textContent(), /^Wrong conductor/);
  await page.reload();
  await settled(page);
  await compute(page, "37a1");
  assert.equal(await conductor(page), "37");
  assert.deepEqual([await option(page, "conductor").inputValue(), await option(page, "bad_primes").inputValue()], ["37", "2 37, 5"]);

  await option(page, "effort").fill("12");
  await page.getByText("Options", { exact: true }).click();
  await compute(page, "37a1");
  assert.match(await page.getByRole("alert").textContent(), /effort/);
});

test("options name a file's columns", async (t) => {
  const page = await visit(t, "/");
  await settled(page);
  await page.getByText("Options", { exact: true }).click();
  await option(page, "columns").fill("B,A");
  await compute(page, "16,-16");
  assert.equal(await conductor(page), "37");
  await option(page, "columns").fill("");
  await option(page, "curve_column").fill("ainvs");
  await upload(page, "two.csv", 'curve,ainvs\n11a1,"[0,1,1,-2,0]"\n');
  await page.getByRole("cell", { name: "389", exact: true }).waitFor();
  await screenshot(page, "options", {});
});

test("leaving warns while a file's answers are unsaved", async (t) => {
  const page = await visit(t, "/");
  let warnings = 0;
  page.on("dialog", (dialog) => dialog.accept(void warnings++));
  for (const save of [false, true]) {
    await settled(page);
    await upload(page, "one.txt", "11a1\n");
    await finished(page);
    if (save) await download(page, "Save CSV");
    await page.reload();
    await page.getByText("Open the file again").waitFor();
    assert.equal(warnings, 1);
  }
});

test("a phone with options open scrolls to the answer or the error", async (t) => {
  const page = await visit(t, link({ curve: "5077a1", effort: 1 }), phone);
  const onScreen = (selector) => page.locator(selector).evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });
  assert.ok(await onScreen("#rank .headline"));
  assert.match(await text(page, "#sum figcaption"), /limit for rank 3\.$/);
  await screenshot(page, "phone-options", {});
  await option(page, "effort").fill("2");
  await compute(page, "[0,0]");
  assert.ok(await option(page, "effort").isVisible());
  assert.ok(await onScreen(".problem"));
  await screenshot(page, "phone-error", {});
});

test("a model's guess is shown as one", async (t) => {
  const { ap } = await (await fetch(`${server.url}/v1/traces`, { method: "POST", body: '{"curve": "[0,0,0,401,3669]", "max_prime": 2000}' })).json();
  const page = await visit(t, link({ curve: JSON.stringify({ lfunction: { degree: 2, conductor: "9942191216", ap } }) }));
  assert.equal((await verdicts(page))[0], "−1predicted");
  assert.match(await text(page, "#root_number"), /A guess by resonance.* >?\d+\.\d+% to this sign and this conductor/);
  await page.getByText("Out of range").click();
  await screenshot(page, "predicted");
});

test("what cannot be known is said to be unknown", async (t) => {
  const page = await visit(t, link({ curve: '{"lfunction": {"degree": 2, "conductor": "1000000000000000003", "ap": [1, 0, -2]}}' }));
  assert.deepEqual(await verdicts(page), ["?unknown", "?unknown"]);
  assert.match(await text(page, "#bins figcaption"), /not drawn/);
  await screenshot(page, "unknown");
});

test("a dropped file gives rows, errors, links and a safe CSV", async (t) => {
  const file = 'id,curve\n=1+1,11a1\n<i>two</i>,"[0,0,1,-1,0]"\ncusp,"[0,0]"\nbig,"[0,0,0,200003,33000007]"\ngenus 2,"[x^2+x, x^3+1]"\n';
  const page = await visit(t, "/");
  await settled(page);
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], "curves.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, file);
  assert.equal(await finished(page), "Finished: 4 answered, 1 with errors.");
  await page.getByRole("cell", { name: "<i>two</i>" }).waitFor();
  assert.match(await page.getByRole("row", { name: "cusp" }).textContent(), /^4cusp.*singular/);
  await screenshot(page, "file");

  const csv = String(await download(page, "Save CSV")).split("\n");
  assert.equal(csv.length, 7);
  assert.match(csv[1], /^'=1\+1,11a1,/);
  assert.equal(csv.join("\n"), predict(file, "--format", "csv"));

  await page.getByRole("link", { name: "[0,0,1,-1,0]" }).click();
  assert.deepEqual(await verdicts(page), ["−1exact", "1numerical"]);
  await page.goBack();
  assert.match(await finished(page), /4 answered/);

  // This link carries its conductor, which must not stay behind for the next curve.
  await page.getByRole("link", { name: "[x^2+x, x^3+1]" }).click();
  await page.locator("#view h2 sup").first().waitFor();
  assert.equal(await page.getByLabel("Conductor").first().inputValue(), "249");
  await page.locator("#curve").fill("11a1");
  assert.equal(await page.getByLabel("Conductor").first().inputValue(), "");

  await upload(page, "again.csv", csv.slice(0, 3).join("\n"));
  await page.getByRole("heading", { name: "again.csv" }).waitFor();
  await page.getByRole("cell", { name: "=1+1", exact: true }).waitFor();
});

test("a large file streams into a small page, and can be stopped", async (t) => {
  const rows = 30_000;
  const page = await visit(t, "/");
  await settled(page);
  await upload(page, "many.txt", Array.from({ length: rows }, (_, i) => `${[11, 37, 389][i % 3]}a1\n`).join(""));
  assert.equal(await finished(page), "Finished: 30,000 answered.");
  assert.match(await page.getByRole("row", { name: "−1 exact" }).first().textContent(), /10,000/);
  assert.ok((await page.locator("tr").count()) < 100);
  assert.equal(String(await download(page, "Save JSON Lines")).split("\n").length, rows + 1);

  await upload(page, "slow.txt", "[0,0,0,4003,9669]\n".repeat(rows));
  await page.getByText(/^Working: [1-9]/).waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByText(/^Stopped before the end/).waitFor();
});

test("a model shows its card and filters", async (t) => {
  const name = "cnn-d2-root-full-f3";
  const page = await visit(t, "/#models");
  await page.getByRole("link", { name }).waitFor();
  await screenshot(page, "models", {});
  const { models } = await (await fetch(`${server.url}/v1/models`)).json();
  await page.getByRole("searchbox").fill("root number");
  const shown = await page.locator("tbody tr:visible a").allTextContents();
  assert.deepEqual(models.filter((m) => m.task === "root_number" && !shown.includes(m.name)), []);
  assert.ok(!shown.includes("cnn-d2-rank-full-f3"));
  await page.getByRole("searchbox").fill("D2 root-full-f3");
  assert.equal(await page.locator("tbody tr:visible").count(), 1);
  await page.getByRole("link", { name }).click();
  await page.locator("#filters polyline").nth(3).waitFor();
  const card = JSON.parse(await download(page, "Save card"));
  assert.match(await text(page, "article"), new RegExp(card.metrics.test.accuracy.toFixed(4)));
  assert.equal(createHash("sha256").update(await download(page, "Save ONNX")).digest("hex"), card.sha256);
  await screenshot(page, "model");

  await page.route("**/onnx", (route) => route.fulfill({ status: 404, json: { title: "Not found", detail: "it has gone" } }));
  await page.getByRole("button", { name: "Save ONNX" }).click();
  assert.match(await page.getByRole("alert").textContent(), /^Could not save .*it has gone/);

  for (const { name, range } of models) {
    await page.evaluate((name) => { location.hash = `model=${name}`; }, name);
    await page.locator("h2").getByText(name, { exact: true }).waitFor();
    assert.doesNotMatch(await page.locator("article dl, article table").allTextContents().then(String), /NaN|undefined|null/);
    if (!range.max_conductor) continue;
    const bound = await page.locator('dt:text-is("Range") + dd .math').first().evaluate((element) =>
      [...element.childNodes].map((node) => (node.nodeName === "SUP" ? "^" : "") + node.textContent).join("").split("≤").at(-1).trim());
    assert.equal(Number(bound.replaceAll(",", "").replace(/^10\^/, "1e").replace("·10^", "e")), Number(range.max_conductor), name);
  }
});

test("a phone in dark mode fits every view", async (t) => {
  const page = await visit(t, link({ curve: "5077a1" }), { ...phone, colorScheme: "dark" });
  await page.locator("#sum polyline").waitFor();
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(21, 23, 27)");
  assert.equal(await scrollsSideways(page), false);
  await screenshot(page, "phone");
  for (const path of [link({ curve: `[0,0,1,-1,1${"0".repeat(60)}7]`, effort: 1 }), link({ curve: "11a1\n37a1" }), link({ family: "[t,1]", height: 5, max_prime: 100, certify: true }), "/#models", "/#model=cnn-d2-rank-full-f3"]) {
    await page.goto("about:blank");
    await page.goto(server.url + path);
    await page.locator("article :is(td, .verdict):visible").first().waitFor();
    assert.equal(await scrollsSideways(page), false, path);
  }
  await screenshot(page, "phone-model");
  await page.setViewportSize({ width: 1200, height: 900 });
  await page.goto(server.url + link({ curve: "[0,0,0,401,3669]", max_prime: 300 }));
  await page.locator("#sum polyline").waitFor();
  await screenshot(page, "dark");
});

test("a token is asked for once, and kept out of links", async (t) => {
  const token = "a-token-for-this-test-alone";
  const guarded = await startServer({ ROOTNUM_TOKENS: token });
  const page = await open(t, browser, guarded.url + link({ curve: "37a1" }));
  t.after(guarded.stop);
  const offer = async (note, value) => {
    await page.getByText(note).waitFor();
    await page.getByLabel("Bearer token").fill(value);
    await page.keyboard.press("Enter");
  };
  await offer("kept in this tab", "wrong");
  await page.getByText("refused that token").waitFor();
  await screenshot(page, "token");
  await offer("refused that token", token);
  assert.deepEqual(await verdicts(page), ["−1exact", "1numerical"]);
  await upload(page, "two.txt", "11a1\n37a1\n");
  assert.equal(await finished(page), "Finished: 2 answered.");
  assert.ok(!page.url().includes(token));
});

test("/docs shows the contract, and sends its examples", async (t) => {
  const page = await visit(t, "/docs");
  await page.getByText("An answer, with the series").click();
  await screenshot(page, "docs", {});
  await page.getByRole("button", { name: "Try it out" }).click();
  const [response] = await Promise.all([page.waitForResponse("**/v1/explain"), page.getByRole("button", { name: "Execute" }).click()]);
  assert.equal((await response.json()).answer.conductor, "389");
});

test("/docs sends GET /v1/predict under a proxy's prefix, with only the curve filled in", async (t) => {
  const url = await startProxy(t, server.url, "/tools/rootnum");
  const page = await open(t, browser, `${url}/docs`);
  await page.getByText("a curve given in the URL").click();
  await page.getByRole("button", { name: "Try it out" }).click();
  await page.getByPlaceholder("curve", { exact: true }).fill("11a1");
  const [response] = await Promise.all([page.waitForResponse("**/v1/predict?*"), page.getByRole("button", { name: "Execute" }).click()]);
  assert.equal(response.url(), `${url}/v1/predict?curve=11a1`);
  assert.equal((await response.json()).conductor, "11");
});
