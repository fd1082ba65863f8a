// Ranks with their evidence, twists, lists and genus 2.
import assert from "node:assert/strict";
import { test } from "node:test";
import { command, download, screenshot } from "./harness.js";
import { assertSound, column, compute, fact, finished, link, option, server, settled, text, upload, verdicts, visit } from "./user.js";

const post = async (path, request) => (await fetch(server.url + path, { method: "POST", body: JSON.stringify(request) })).json();
const list = (lfunction) => JSON.stringify({ lfunction });

test("a rank shows its bounds, their assumptions, its points and the BSD terms", async (t) => {
  const page = await visit(t, link({ curve: "389a1", certify: true }), { viewport: { width: 1200, height: 1560 } });
  assert.deepEqual(await verdicts(page), ["+1exact", "2bounds"]);
  assert.equal(await fact(page, "At least"), "2, by independent points");
  assert.match(await fact(page, "At most"), /^2, by the 2-Selmer group/);
  assert.match(await fact(page, "Assumes"), /Riemann/);
  assert.equal(await page.locator("#points tbody tr").count(), 2);
  // From Cremona's tables.
  assert.match(await fact(page, "Real period"), /^4\.98042/);
  assert.match(await fact(page, "Regulator"), /^0\.15246/);
  assert.equal(await fact(page, "Analytic order of Ш"), "1");
  assert.ok(await option(page, "certify").isChecked());
  await page.getByText("Options", { exact: true }).click();
  await screenshot(page, "page", {}); // docs/images/page.png

  await compute(page, "[-34^2,0]");
  assert.equal(await option(page, "certify").isChecked(), false);
  await option(page, "certify").evaluate((box) => { box.closest("details").open = true; });
  await option(page, "certify").check();
  await option(page, "points").fill("[(-2 : 48 : 1), (-16 : 120 : 1)]");
  await compute(page, "[-34^2,0]");
  assert.match(await text(page, "#rank"), /2bounds.*this is a proof/);
  await option(page, "points").fill("[[1,1]]");
  await compute(page, "[-34^2,0]");
  assert.match(await page.getByRole("alert").textContent(), /points/);
});

test("a file's table shows each rank's assumptions and points", async (t) => {
  const page = await visit(t, "/");
  await settled(page);
  await upload(page, "ranks.jsonl", '{"curve": "389a1", "certify": true}\n{"curve": "[0,0,0,-16904443,0]"}\n');
  await finished(page);
  const ranks = await column(page, "Rank");
  assert.equal(ranks[0], "2boundsassuming GRH");
  assert.match(ranks[1], /^2bounds/);
  await page.getByLabel("2 independent points").first().click();
  await page.getByText("On the minimal model [0,1,1,-2,0]").waitFor();
  await screenshot(page, "file-ranks");
});

test("a range of twists is counted and saved, and the product links to the twist", async (t) => {
  const page = await visit(t, link({ curve: "11a1", twist: "-50..-40" }));
  assert.equal(await finished(page), "Finished: 3 answered.");
  assert.deepEqual(await column(page, "Twist"), ["−47", "−43", "−40"]);
  assert.deepEqual((await column(page, "Rank")).map((cell) => cell[0]), ["2", "1", "1"]);
  await page.getByText("Mean rank 1.3333.").waitFor();
  assert.equal(String(await download(page, "Save CSV")), command(["predict", "11a1", "--twist=-50..-40", "--format", "csv"]));
  await page.getByRole("link", { name: "11a1" }).first().click();
  assert.equal(await fact(page, "Twist"), "of 11a1 by the discriminant −47");
  assert.match(await fact(page, "Conductor"), /^24299/);

  await page.goto(server.url + link({ curve: "11a1", character: -47 }));
  await page.getByText("3: the product").waitFor();
  await page.getByRole("link", { name: "the twist by −47" }).click();
  await page.getByText("by the discriminant −47").waitFor();
});

test("a genus 2 curve shows its Euler factors", async (t) => {
  const page = await visit(t, link({ curve: "[x^2+x, x^3+1]" }));
  await page.getByText("Local data").click();
  assert.match(await text(page, "#local tbody tr"), /^31 \+ 2T − 3T3/); // at 3, as PARI's lfuneuler has it
  await screenshot(page, "genus2");
});

test("a list that does not fit names the conductor that would", async (t) => {
  const { ap } = await post("/v1/traces", { curve: "y^2 = -x^6+x^3-x^2-3x-1", max_prime: 5000 });
  const request = list({ degree: 4, conductor: "50659456", ap });
  const page = await visit(t, link({ curve: request }));
  assert.deepEqual(await verdicts(page), ["?unknown", "?unknown"]);
  assert.equal(await fact(page, "Conductor"), "50659456, as given");
  assert.equal(await fact(page, "Would fit"), "the conductor 101318912");
  await screenshot(page, "misfit");
  await upload(page, "misfit.jsonl", `${request}\n`);
  await page.getByText("101318912 would fit").waitFor();
});

test("lists and curves of every kind are shown, alone and in a table", async (t) => {
  const { ap } = await post("/v1/traces", { curve: "37a1", max_prime: 2000 });
  const primes = Array.from({ length: 2000 }, (_, n) => n).filter((n) => n > 1 && !Array.from({ length: Math.floor(Math.sqrt(n)) - 1 }, (_, i) => n % (i + 2)).includes(0));
  const requests = [
    list({ conductor: 1369, gamma: [0, 0, 1], weight: 2, ap: ap.map((a, i) => (primes[i] === 37 ? 1 : a * a - primes[i])) }), // a symmetric square
    list({ conductor: 4, gamma: [1], weight: 0, ap: primes.map((p) => [0, 1, 0, -1][p % 4]) }),
    list({ conductor: 4, gamma: [0, 1], weight: 0, ap: primes.map((p) => [0, 2, 1, 0][p % 4]) }), // a pole
    list({ conductor: 1, degree: 2, open_primes: [37], ap }),
    list({ conductor: 1, degree: 2, open_primes: [37], ap: ap.slice(0, 3) }),
    list({ conductor: 37, degree: 2, ap: [-2] }),
    JSON.stringify({ lfunction: { conductor: 37, degree: 2, ap }, twist: 5 }),
    JSON.stringify({ curve: "y^2 = 3x^6 - 7x^5 + 2x^3 + 9x - 4" }),
    JSON.stringify({ curve: `[0,0,1,-1,1${"0".repeat(60)}7]`, effort: 1, twist: -3 }),
  ];
  const page = await visit(t, "/");
  for (const [i, request] of requests.entries()) {
    await compute(page, request);
    await assertSound(page, request.slice(0, 100));
    await screenshot(page, `kind-${i + 1}`);
  }
  await compute(page, requests.join("\n"));
  assert.equal(await finished(page), `Finished: ${requests.length} answered.`);
  await assertSound(page);
  await screenshot(page, "kinds");
});

test("a reply with only the keys that the contract requires is shown", async (t) => {
  const page = await visit(t, "/");
  for (const basis of ["predicted", "numerical", "unknown"]) {
    const verdict = basis === "unknown" ? { value: null, basis } : { value: 1, basis, probability: 0.75 };
    const answer = {
      degree: 8, conductor: null, conductor_basis: "unknown", root_number: verdict, rank: { ...verdict, at_least: 0, assumes: [] },
      mestre_nagao: { sum: 0, max_prime: 2, rank: 0 }, predictions: [],
    };
    await page.route("**/v1/explain/text?*", (route) => route.fulfill({ json: { answer, bins: {}, running_sum: { bounds: [2], values: [0] }, resonance: {} } }), { times: 1 });
    await compute(page, basis);
    assert.equal((await verdicts(page))[1], `${verdict.value ?? "?"}${basis}`);
    await assertSound(page, basis);
  }
});
