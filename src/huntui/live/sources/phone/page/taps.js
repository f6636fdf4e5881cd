"use strict";
// The taps that wait on this phone, and the exchange with the computer that settles them.

const MOST_TAPS = 25; // In one request, as in server.py.
const ASK_EVERY = 600; // Milliseconds, like the next two.
const PATIENCE = 10000;
const QUICK_REPLY = 500; // A slower one tells too little about the computer's clock.

// What lasts over a reload, and is shared by all tabs. Each tap is an item of its own, so that no
// tab writes over another's. What the browser will not store is at least kept until a reload.
const kept = {
  unstored: new Map(),
  get(name) {
    try {
      return this.unstored.get(name) ?? JSON.parse(localStorage.getItem(name));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      const text = JSON.stringify(value);
      if (localStorage.getItem(name) !== text) localStorage.setItem(name, text);
      this.unstored.delete(name);
    } catch {
      this.unstored.set(name, value);
    }
  },
  remove(name) {
    this.unstored.delete(name);
    try { localStorage.removeItem(name); } catch {}
  },
  taps(kind) {
    const names = new Set(this.unstored.keys());
    try { Object.keys(localStorage).forEach((name) => names.add(name)); } catch {}
    const taps = [...names].filter((name) => name.startsWith(`${kind}:`)).map((n) => this.get(n));
    return taps.filter(Boolean).sort((a, b) => a.stamp - b.stamp);
  },
};

const key = () => location.hash.slice(1);
const computer = {
  link: "unknown", // Or "here", "away", or "shut" for a wrong key.
  reply: key() ? kept.get("reply") : null, // The latest that it gave.
  chosen: kept.get("chosen") ?? "", // The hunt to show. Empty follows the active one.
  onChange(settled) {},
};

// Fixes a tap's id and time, and has it wait until the computer has said how it ended.
function makeTap(view, action, details = {}) {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const now = Math.round(Date.now() + (kept.get("offset") ?? 0)) * 1000;
  const stamp = Math.max(now, view.latest + 1, (kept.taps("waiting").pop()?.stamp ?? 0) + 1);
  kept.set(`waiting:${id}`, { id, hunt: view.id, stamp, since: view.latest, action, ...details });
  exchange();
}

// What Undo takes back: the latest change that is shown or waiting, and not yet being undone.
function nextUndo(view) {
  const waiting = kept.taps("waiting").filter((tap) => tap.hunt === view.id);
  const undone = new Set(waiting.map((tap) => tap.target));
  const saved = view.undos.map((change) => ({ ...change, since: change.stamp - 1 }));
  const changes = [...saved, ...waiting.filter((tap) => tap.action !== "undo")];
  return changes.filter((change) => !undone.has(change.id)).sort((a, b) => a.stamp - b.stamp).pop();
}

async function ask(path, query = {}, taps = []) {
  const late = new AbortController();
  setTimeout(() => late.abort(), PATIENCE);
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, {
    headers: { Authorization: `Bearer ${encodeURIComponent(key())}` },
    signal: late.signal,
    ...(taps.length ? { method: "POST", body: JSON.stringify(taps) } : {}),
  });
  if (!response.ok) throw response;
  return response;
}

let isExchanging = false, isWantedAgain = false, nextExchange;

// Gives the oldest waiting taps, and learns how things stand. One is under way at a time.
async function exchange() {
  isWantedAgain = isExchanging;
  if (isExchanging) return;
  isExchanging = true;
  clearTimeout(nextExchange);
  const taps = kept.taps("waiting").slice(0, MOST_TAPS), began = Date.now();
  let settled = [];
  try {
    const response = await ask(taps.length ? "/taps" : "/view", { hunt: computer.chosen }, taps);
    const { now, endings, ...reply } = await response.json();
    if (Date.now() - began < QUICK_REPLY || kept.get("offset") === null) {
      kept.set("offset", now / 1000 - Date.now());
    }
    Object.assign(computer, { link: "here", reply });
    kept.set("reply", reply);
    settled = endings.map((ending, place) => ({ ...taps[place], ...ending }));
    for (const tap of settled) {
      if (tap.is_refused) kept.set(`refused:${tap.id}`, tap);
      kept.remove(`waiting:${tap.id}`);
    }
  } catch (refusal) {
    computer.link = refusal.status === 403 ? "shut" : "away";
    if (computer.link === "shut") {
      computer.reply = null;
      kept.remove("reply");
    }
  }
  isExchanging = false;
  const isWaiting = kept.taps("waiting").length > 0;
  const goesOn = isWantedAgain || (isWaiting && settled.length > 0);
  if (isWaiting || !document.hidden) nextExchange = setTimeout(exchange, goesOn ? 0 : ASK_EVERY);
  computer.onChange(settled);
}

