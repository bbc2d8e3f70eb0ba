// A duel that the program hosts, with a guest in a second browser.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { attack, place, settle, start } from "./duelling.js";
import { agree, api, choose, forgetOutage, hostTest, press, see, shownLink } from "./harness.js";

async function invite(host) {
  await start(host, "another device");
  const link = await shownLink(host);
  await agree(host, "Done");
  await place(host, 0);
  return link;
}

async function join(guest, link, name) {
  await guest.goto(link);
  await guest.getByLabel("Your name").fill(name);
  await agree(guest, "Join the game");
}

/** Like a common tunnel, it passes an answer on only when that is whole. */
async function bufferingProxy(t, origin) {
  async function pass(request, response) {
    const { method, url, headers } = request;
    const body = method === "GET" ? undefined : Buffer.concat(await request.toArray());
    const answer = await fetch(origin + url, { method, body, headers: { "content-type": headers["content-type"] } });
    const content = Buffer.from(await answer.arrayBuffer());
    response.writeHead(answer.status, { "content-type": answer.headers.get("content-type") }).end(content);
  }
  const proxy = createServer((request, response) => pass(request, response).catch(() => response.destroy()));
  t.after(() => proxy.close().closeAllConnections());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${proxy.address().port}`;
}

hostTest("a guest plays live through a reload, a lost network and a killed server", {}, async (world) => {
  const { page: host, otherDevice, stop, restart, errors, guests } = world;
  const [link, guest] = [await invite(host), await otherDevice()];
  assert.match(link, new RegExp(`^${guests}/#/join/[0-9a-f]{32}$`));
  await join(guest, link, "<b>Bo</b>");
  await see(host, "Waiting for <b>Bo</b>");
  await place(guest, 0);
  await see(host, /Your turn|is aiming/);
  const [first, second] = (await host.getByText("Your turn").count()) ? [host, guest] : [guest, host];

  await attack(first, "A1");
  await attack(second, "J1");
  await guest.reload();
  await attack(first, "A2");

  await see(second, "Your turn");
  await first.context().setOffline(true);
  await attack(second, "J2");
  await see(first, "The connection is lost");
  await first.context().setOffline(false);
  await attack(first, "A3");

  await see(second, "Your turn");
  await stop();
  await see(guest, "The connection is lost");
  await see(host, `run “fogbound serve --guests ${new URL(guests).host} --port`);
  await restart();
  for (const page of [host, guest]) await page.getByText("The connection is lost").waitFor({ state: "detached" });
  await attack(second, "J3");
  await attack(first, "B1");
  await attack(second, "J4");
  await attack(first, "B2");
  await see(first, "You win");
  await see(second, "sank the whole fleet in 5 attacks");
  assert.equal((await api(host, "GET", "/saves/1")).moves, 2 + 9);

  await press(host.locator(".note"), "Rematch");
  await press(guest, "Join the rematch");
  await see(guest, "Place your fleet");
  await settle(host);
  await press(host, "Invite");
  await agree(host, "Withdraw it");
  await see(guest, "has been withdrawn");
  forgetOutage(errors);
  errors.splice(0, Infinity, ...errors.filter((error) => !error.includes("404")));
});

hostTest("a seat stays with its device, until its player takes it to another", {}, async (world) => {
  const { page: host, otherDevice, errors } = world;
  const [link, guest, other] = [await invite(host), await otherDevice(), await otherDevice()];
  // Some mail programs take the bracket around a link for a part of it.
  await join(guest, `${link}>.`, "Bo");
  await place(guest, 0);
  await see(host, /Your turn|is aiming/);

  await other.goto(link);
  await see(other, "This seat is taken");
  assert.equal(await other.locator(".cell").count(), 0);
  await choose(guest, "Another device");
  await other.getByLabel("paste the address").fill(await shownLink(guest));
  await press(other, "Go on");
  await see(other, "Bo against Player");
  await see(guest, "This seat is taken");

  await other.close();
  await api(host, "GET", "/saves/1").then(({ stage }) => stage === "moving" && attack(host, "J1"));
  await see(host, "Bo is away");
  errors.splice(0, Infinity, ...errors.filter((error) => !error.includes("403")));
});

hostTest("a move passes a proxy that buffers, and a withdrawn rematch is no longer offered", {}, async (world) => {
  const { page: host, otherDevice, t, guests } = world;
  const [link, proxy] = [await invite(host), await bufferingProxy(t, guests)];
  const guest = await otherDevice(proxy);
  const changes = [];
  guest.on("response", (response) => response.url().includes("/changes") && changes.push(response.json()));
  await join(guest, link.replace(guests, proxy), "Bo");
  await choose(host, "Resign");
  await agree(host, "Resign");
  await see(guest, "You win");
  assert.ok((await Promise.all(changes)).some(({ view }) => view.stage === "over"));

  await press(host.locator(".note"), "Rematch");
  await see(guest, "Join the rematch");
  await api(host, "POST", "/saves/2/invitation", false);
  await guest.getByText("Join the rematch").waitFor({ state: "detached" });
  await guest.close();
});
