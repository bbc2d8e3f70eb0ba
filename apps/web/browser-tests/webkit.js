// Opens the site in WebKit, Safari's engine. Playwright drives only its own build of it, so this uses Selenium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { Builder, error } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { serveSite } from "./servers.js";

const DRIVER = process.env.WEBKIT_DRIVER ?? "/usr/bin/WebKitWebDriver";
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);

/** It gets a process group, so that what it starts ends with it. */
function launch(t, program, args, env) {
  const child = spawn(program, args, { detached: true, stdio: ["ignore", "pipe", "ignore"], env });
  const exited = once(child, "exit");
  t.after(() => process.kill(-child.pid) && exited);
  return child;
}

async function openBrowser(t) {
  const screen = launch(t, "Xvfb", ["-displayfd", "1", "-nolisten", "tcp"]);
  const display = `:${String((await once(screen.stdout, "data"))[0]).trim()}`;
  const port = await findFreePort("127.0.0.1");
  launch(t, DRIVER, [`--port=${port}`, "--host=127.0.0.1"], { ...process.env, DISPLAY: display }).stdout.resume();
  const address = `http://127.0.0.1:${port}`;
  await waitForServer(address, PATIENCE_MS);
  const browser = await new Builder().usingServer(address).withCapabilities({ browserName: "MiniBrowser" }).build();
  await browser.manage().window().setRect({ width: 480, height: 760 });
  return browser;
}

/** Runs in the page. */
function findShown(selector, text) {
  const isShown = (element) => element.checkVisibility() && element.ariaDisabled !== "true";
  const says = (element) => `${element.ariaLabel} ${element.textContent}`.includes(text);
  return [...document.querySelectorAll(selector)].find((element) => isShown(element) && says(element)) ?? null;
}

export function webkitTest(name, body, serve = serveSite) {
  test(`WebKit: ${name}`, { timeout: 240_000 }, async (t) => {
    const site = await serve(t);
    const browser = await openBrowser(t);
    const until = (condition, what) => browser.wait(condition, PATIENCE_MS, what, 30);
    const look = (selector, text = "") => browser.executeScript(findShown, selector, text);
    const find = (selector, text = "") => until(() => look(selector, text), `${selector} ${text}`);
    // Only the driver's own clicks and keys count as the player's.
    async function click(selector, text) {
      const element = await find(selector, text);
      try {
        // The driver would leave it at the edge, under a fixed bar.
        await browser.executeScript((element) => element.scrollIntoView({ block: "center" }), element);
        await element.click();
      } catch (failure) {
        if (!(failure instanceof error.StaleElementReferenceError)) throw failure;
        await click(selector, text);
      }
    }
    const press = (label) => click("button, a", label);
    const type = (keys) => browser.actions().sendKeys(keys).perform();
    const visit = (address) => browser.get(site.base + address);
    await body({ ...site, t, browser, until, look, find, click, press, type, visit }).catch(async (failure) => {
      t.diagnostic(
        await browser.executeScript(() => `${location.hash} ${document.body.textContent.replace(/\s+/g, " ")}`),
      );
      throw failure;
    });
  });
}
