// Draws the hunt and takes its taps. Whatever a user wrote is only ever set as text.

const SAID_FOR = 4000; // Milliseconds.
const ACTIONS = ["add", "reroll", "break", "phase", "found"];
const part = (id) => document.getElementById(id);
const taps = (n) => `${n.toLocaleString("en")} ${n === 1 ? "tap" : "taps"}`;
const shown = () => computer.reply?.view;
const isPaused = () => computer.link === "here" && computer.reply.is_paused;
let said = { words: "", until: 0 }, drawn = "", pictured = "";

function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function draw() {
  const view = shown(), waiting = kept.taps("waiting").length;
  if (drawn !== (drawn = JSON.stringify(view ?? null))) drawHunt(view);
  drawPicture(view);
  for (const action of ACTIONS) part(action).disabled = isPaused();
  part("undo").disabled = !view || isPaused() || !nextUndo(view);
  part("switch").hidden = !computer.reply;
  part("switch").classList.toggle("chosen", Boolean(computer.chosen));
  part("waiting").hidden = !waiting;
  write("waiting", `${waiting.toLocaleString("en")} waiting`);
  const [tone, words] = statusOf(view);
  part("status").className = tone;
  write("status", words);
  drawRefusals();
}

function drawHunt(view) {
  document.body.classList.toggle("found", Boolean(view?.is_found));
  write("title", view?.title ?? "huntui");
  for (const id of ["number", "unit", "standing", "remark", "closed"]) write(id, view?.[id] ?? "");
  for (const action of ACTIONS) {
    part(action).hidden = !view?.buttons[action];
    write(action, view?.buttons[action] ?? "");
  }
  for (const id of ["number", "add"]) {
    part(id).style.setProperty("--digits", part(id).textContent.length || 1);
  }
  part("undo").hidden = !view;
  part("figures").replaceChildren(...(view?.figures ?? []).map(([label, text, share]) => {
    const figure = element("div", element("span", label), element("b", text));
    figure.classList.toggle("gauge", share !== null);
    figure.style.setProperty("--share", `${share * 100}%`);
    return figure;
  }));
}

async function drawPicture(view) {
  const wanted = view?.picture ?? "", picture = part("picture");
  if (wanted === pictured) return;
  pictured = wanted;
  picture.hidden = true;
  try {
    const png = wanted && await (await ask("/picture", { hunt: view.id, version: wanted })).blob();
    if (!png || wanted !== pictured) return;
    URL.revokeObjectURL(picture.src);
    picture.src = URL.createObjectURL(png);
    await picture.decode();
    picture.classList.toggle("small", picture.naturalWidth < 128);
    picture.hidden = wanted !== pictured;
  } catch (refusal) {
    if (!refusal.status) pictured = ""; // The computer is away, so it is worth another try.
  }
}

function statusOf(view) {
  const { link, reply } = computer;
  if (link === "shut") return ["trouble", "Scan the code in huntui's Sources to count here."];
  if (isPaused()) return ["trouble", "The sources are paused. Resume on the computer."];
  if (link === "away" && kept.unstored.size) {
    return ["trouble", "The computer is away. Do not reload: this browser cannot store taps."];
  }
  if (link === "away") return ["trouble", "The computer is away. Taps count when it is back."];
  if (reply?.trouble) return ["trouble", reply.trouble];
  if (Date.now() < said.until) return ["good", said.words];
  if (link === "unknown") return ["", "Connecting…"];
  const undo = view && nextUndo(view)?.words;
  return ["", undo ? `Last change: ${undo}` : ""];
}

function drawRefusals() {
  const reasons = new Map();
  for (const { words } of kept.taps("refused")) reasons.set(words, (reasons.get(words) ?? 0) + 1);
  const lines = [...reasons].map(([words, n]) => `${taps(n)} refused. ${words}`);
  part("refusals").hidden = !lines.length;
  write("refused", lines.join("\n"));
}

computer.onChange = (settled) => {
  const saved = settled.filter((tap) => !tap.is_refused);
  if (saved.length) {
    const { words } = saved[saved.length - 1];
    const isNews = words && words !== shown()?.remark; // A find's verdict is on the page already.
    said = { words: `✓ ${isNews ? words : "Saved"}`, until: Date.now() + SAID_FOR };
    part("number").animate({ transform: ["scale(1.1)", "none"] }, 180);
  }
  if (saved.length < settled.length) navigator.vibrate?.([80, 60, 80]);
  draw();
  const version = computer.link === "here" && computer.reply.page;
  const isIdle = !part("sheet").open && !kept.unstored.size;
  if (version && version !== document.documentElement.dataset.version && isIdle) {
    // Once for each version, in case the browser gives the cached page again.
    if (kept.get("reloaded") === version) return;
    kept.set("reloaded", version);
    location.reload();
  }
};

function tap(view, action, details) {
  makeTap(view, action, details);
  said.until = 0;
  navigator.vibrate?.(action === "add" ? 15 : 40);
  part(action).animate({ filter: ["brightness(1.9)", "none"] }, 220);
  draw();
}

// Opens the sheet with only the parts given. `done` is called if it is confirmed.
function openSheet({ question, choices = [], isList, hasName, among = 1, confirm, done }) {
  write("question", question);
  part("choices").replaceChildren(...choices);
  part("choices").classList.toggle("list", Boolean(isList));
  Object.assign(part("name"), { hidden: !hasName, value: "" });
  part("which").hidden = part("place").disabled = among <= 1;
  part("place").max = among;
  Object.assign(part("confirm"), { hidden: !confirm, textContent: confirm, disabled: isList });
  part("form").onsubmit = (event) => {
    event.preventDefault();
    if (!part("sheet").open) return; // The second half of a double tap.
    part("sheet").close();
    done?.();
  };
  part("sheet").classList.toggle("hit", Boolean(done));
  part("sheet").showModal();
}

function choice(text, remark, onChosen) {
  const button = element("button", element("bdi", text), remark && element("small", remark));
  button.type = "button";
  button.onclick = () => {
    for (const each of part("choices").children) each.setAttribute("aria-pressed", each === button);
    onChosen();
  };
  return button;
}

// A hit is for the hunt that was shown when its button was tapped.
function askAboutHit(action) {
  const view = shown(), { attempts, step, drops, phases } = view.question;
  const hasCounted = kept.taps("waiting").some((t) => t.hunt === view.id && t.action === "add");
  const { among, likeliest } = hasCounted ? { among: step, likeliest: step } : view.question;
  const isPhase = action === "phase", isDrop = !isPhase && drops.length > 0;
  let drop = "";
  const dropChoice = ([name, standing]) => choice(name, standing, () => {
    drop = name;
    part("confirm").disabled = false;
  });
  const nameChoice = (name) => choice(name, "", () => (part("name").value = name));
  write("which-words", `Which of the last ${among} ${attempts}? ${among} is the latest.`);
  part("place").value = likeliest;
  openSheet({
    question: isPhase ? "What turned up?" : isDrop ? "What dropped?" : `Found ${view.title}?`,
    choices: isPhase ? phases.map(nameChoice) : drops.map(dropChoice),
    isList: isDrop,
    hasName: isPhase,
    among,
    confirm: isPhase || isDrop ? "Record" : "Yes, found it",
    done() {
      // The round trip mends half an emoji, which the computer could not read.
      const name = new TextDecoder().decode(new TextEncoder().encode(drop || part("name").value));
      const ago = among > 1 ? among - part("place").valueAsNumber : 0;
      tap(shown()?.id === view.id ? shown() : view, action, { name, ago });
    },
  });
}

async function askWhichHunt() {
  let hunts;
  try {
    hunts = await (await ask("/hunts")).json();
  } catch {
    return openSheet({ question: "Hunts can be switched once the computer is back." });
  }
  const choices = [["", "The computer's active hunt"], ...hunts].map(([id, title]) => {
    const button = choice(title, id === computer.chosen ? "✓" : "", () => {
      kept.set("chosen", (computer.chosen = id));
      part("sheet").close();
      exchange();
    });
    button.setAttribute("aria-pressed", id === computer.chosen);
    return button;
  });
  openSheet({ question: "Count on this phone for", choices, isList: true });
}

// A thumb that slides or rests makes no click, so +1 counts when it is lifted.
let pointer = null, lifted = -Infinity;
part("add").onpointerdown = (event) => (pointer = event.button ? null : event.pointerId);
part("add").onpointerup = (event) => {
  if (event.pointerId !== pointer || part("add").disabled) return;
  [pointer, lifted] = [null, event.timeStamp];
  tap(shown(), "add");
};
part("add").onclick = (event) => {
  if (!event.detail && event.timeStamp - lifted > 100) tap(shown(), "add"); // A key, or a reader.
};
part("add").oncontextmenu = (event) => event.preventDefault();
part("undo").onclick = () => {
  const change = nextUndo(shown());
  if (change) tap(shown(), "undo", { target: change.id, since: change.since });
};
for (const action of ["reroll", "break"]) part(action).onclick = () => tap(shown(), action);
for (const action of ["phase", "found"]) part(action).onclick = () => askAboutHit(action);
part("switch").onclick = askWhichHunt;
part("cancel").onclick = () => part("sheet").close();
part("dismiss").onclick = () => {
  for (const { id } of kept.taps("refused")) kept.remove(`refused:${id}`);
  draw();
};
addEventListener("storage", draw);
for (const name of ["online", "hashchange", "pageshow"]) addEventListener(name, exchange);
document.addEventListener("visibilitychange", exchange);
draw();
