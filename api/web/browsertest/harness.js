// Starts rootnum on loopback, and opens its page in Chromium.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const { ROOTNUM_TEST_BINARY: binary, ROOTNUM_TEST_CHROMIUM: executablePath, ROOTNUM_TEST_SCREENSHOTS: screenshots } = process.env;
const patience = 120_000;

export async function startServer(env = {}) {
  const store = await mkdtemp(join(tmpdir(), "rootnum-page-"));
  const child = spawn(binary, ["serve", "--addr", "127.0.0.1:0", "--store", store], { env: { ...process.env, ...env }, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(child, "exit");
  let log = "";
  const url = await new Promise((resolve, reject) => {
    createInterface(child.stderr).on("line", (line) => {
      log += `${line}\n`;
      if (line.includes("listening")) resolve(line.match(/http:\/\/127\.0\.0\.1:\d+/)[0]);
    });
    ended.then(() => reject(new Error(`rootnum stopped:\n${log}`)), reject);
  });
  async function stop() {
    child.kill();
    await ended;
    await rm(store, { recursive: true, force: true });
  }
  return { url, stop };
}

/** What the command line writes. */
export const command = (args, input) => String(spawnSync(binary, [...args, "--store", join(tmpdir(), "rootnum-no-store")], { input }).stdout);

export const predict = (input, ...flags) => command(["predict", "--file", "-", ...flags], input);

/** Serves a server under a prefix, as a proxy would, until the test ends. */
export async function startProxy(t, url, prefix) {
  const proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith(`${prefix}/`)) return outgoing.writeHead(404).end();
    incoming.pipe(request(url + incoming.url.slice(prefix.length), { method: incoming.method, headers: incoming.headers },
      (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers))));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  t.after(() => proxy.close());
  return `http://127.0.0.1:${proxy.address().port}${prefix}`;
}

export const startBrowser = () =>
  chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"] });

/** Opens a URL. The test fails if the page throws, breaks its policy or names another server. */
export async function open(t, browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 900 }, ...options });
  context.setDefaultTimeout(patience);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    // Chromium logs every 4xx, and some tests ask for one.
    if (message.type() === "error" && !/status of 4\d\d/.test(message.text())) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (request.url().startsWith("http") && new URL(request.url()).origin !== new URL(url).origin) faults.push(`asked for ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export async function screenshot(page, name, options = { fullPage: true }) {
  if (screenshots) await page.screenshot({ path: join(screenshots, `${name}.png`), ...options });
}

export async function download(page, buttonName) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: buttonName }).click()]);
  return readFile(await file.path());
}
