// Carries a table's turns through an MQTT broker. Each message holds all that its device has said, so sending the
// latest again mends whatever was lost: by the network, or by a broker that has forgotten it.
import { connect } from "./mqtt.js";

/** @import { Relayed } from "../../web/page.d.ts" */

const BEAT_MS = 10_000;
const RETRY_MS = 2000;
/** How long a greeting may take to be returned. */
const GREETING_MS = 3000;
/** A tab in the background runs its timers only once a minute. */
const KEEPALIVE_SECONDS = 120;
const MAX_MESSAGE_BYTES = 16_000;

/**
 * @param {string} address
 * @param {Relayed} table
 */
export function followRelay(address, { topics, receive, catchUp, report, signal }) {
  /** @type {Map<string, string>} What has been published on each topic since the last beat. */
  const sent = new Map();
  const subscribed = new Set();
  let ownPresence = topics().presence?.[0];
  let isBeatUnanswered = false;
  let awayTimer = 0;
  let client = open();

  function open() {
    const opened = connect(address, {
      keepalive: KEEPALIVE_SECONDS,
      connectTimeout: BEAT_MS,
      reconnectPeriod: RETRY_MS,
      reconnectOnConnackError: true,
      resubscribe: false,
      // The other kind needs a worker that the content policy does not allow.
      timerVariant: "native",
      will: ownPresence ? { topic: ownPresence, payload: "away" } : undefined,
    });
    opened.on("connect", () => {
      subscribed.clear();
      isBeatUnanswered = false;
      report({ isConnected: true });
      expectFriendIn(GREETING_MS);
      beat("hello");
    });
    opened.on("close", () => opened === client && noteOutage());
    opened.on("error", () => {});
    opened.on("message", (topic, payload) => payload.length <= MAX_MESSAGE_BYTES && hear(topic, String(payload)));
    return opened;
  }

  function noteOutage() {
    clearTimeout(awayTimer);
    if (!signal.aborted) report({ isConnected: false, isFriendHere: undefined });
  }

  function reopen() {
    const old = client;
    client = open();
    old.end(true);
  }

  /** @param {number} milliseconds */
  function expectFriendIn(milliseconds) {
    clearTimeout(awayTimer);
    if (ownPresence) awayTimer = setTimeout(() => report({ isFriendHere: false }), milliseconds);
  }

  /**
   * @param {string} topic
   * @param {string} message
   */
  function hear(topic, message) {
    const { listen, presence, rematch } = topics();
    if (signal.aborted || !message) return;
    if (listen.includes(topic)) receive(message);
    if (topic === rematch) report({ hasRematch: true });
    if (topic !== presence?.[1]) return;
    // A reload says "away" and then "hello", which is no news.
    if (message === "away") return expectFriendIn(GREETING_MS);
    report({ isFriendHere: true });
    expectFriendIn(2.5 * BEAT_MS);
    if (message === "hello") beat("here");
  }

  /** Subscribes to what is new, and publishes what is. */
  function sync() {
    const { send, listen, presence, rematch } = topics();
    // A will is fixed when a connection opens.
    if (presence?.[0] !== ownPresence) {
      ownPresence = presence?.[0];
      return reopen();
    }
    if (!client.connected) return;
    for (const topic of [...listen, presence?.[1], rematch]) {
      if (topic && !subscribed.has(topic)) client.subscribe(topic, { qos: 1 });
      subscribed.add(topic);
    }
    for (const [topic, message] of send) {
      if (sent.get(topic) !== message) client.publish(topic, message, { qos: 1, retain: true });
      sent.set(topic, message);
    }
  }

  /** @param {"hello" | "here"} greeting The first asks for the second in return. */
  async function beat(greeting) {
    // Another tab may have moved, and its message must not be replaced by an older one.
    await catchUp();
    if (signal.aborted || !client.connected) return;
    sent.clear();
    sync();
    if (!ownPresence || !client.connected) return;
    isBeatUnanswered = true;
    client.publish(ownPresence, document.hidden ? "away" : greeting, { qos: 1 }, () => {
      isBeatUnanswered = false;
    });
  }

  function startOver() {
    noteOutage();
    reopen();
  }

  const beats = setInterval(() => (isBeatUnanswered && client.connected ? startOver() : beat("here")), BEAT_MS);
  for (const type of ["online", "offline"]) addEventListener(type, startOver, { signal });
  document.addEventListener("visibilitychange", () => beat("hello"), { signal });
  signal.addEventListener("abort", () => {
    clearInterval(beats);
    clearTimeout(awayTimer);
    if (client.connected && ownPresence) client.publish(ownPresence, "away");
    // A move that is on its way is waited for.
    client.end(!client.connected);
  });
  return sync;
}
