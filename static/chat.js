// Sends the form over a websocket and shows the HTML that comes back. See broker/consumers.py.

const byId = (id) => document.getElementById(id);
const form = byId("ask");
const box = byId("message");
const turns = byId("turns");

const CHECK_EVERY_MS = 4000;
const LONGEST_RETRY_MS = 8000;
// The close code of a server whose database or queue is down.
const TRY_AGAIN_LATER = 1013;

// What is typed, and a question not yet accepted, outlive a reload. Storage may be switched off.
const kept = {
  get(name) {
    try {
      return JSON.parse(sessionStorage.getItem(`${name}:${location.pathname}`));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      if (value) sessionStorage.setItem(`${name}:${location.pathname}`, JSON.stringify(value));
      else sessionStorage.removeItem(`${name}:${location.pathname}`);
    } catch {}
  },
};

let socket = null;
let failures = 0;
let retry = 0;
let isAwaitingReply = false;
let pending = kept.get("pending");

const running = () => turns.querySelector('[data-status="running"]');
const unsent = () => turns.querySelector('[data-status="unsent"]');
const isOpen = () => socket?.readyState === WebSocket.OPEN;
const say = (text) => (byId("refusal").textContent = text);
const isSayingTrouble = () => [form.dataset.offline, form.dataset.unavailable].includes(byId("refusal").textContent);
const announce = (text) => (byId("announcer").textContent = text);

function elementOf(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function setTyped(text) {
  box.value = text;
  kept.set("typed", text);
}

function setPending(question) {
  pending = question;
  kept.set("pending", question);
}

function showWelcome(isShown) {
  if (!byId("welcome")) return;
  byId("welcome").hidden = !isShown;
  byId("thread-title").hidden = isShown;
}

// The connection

function connect() {
  clearTimeout(retry);
  isAwaitingReply = false;
  socket = new WebSocket(form.action.replace(/^http/, "ws"));
  socket.onopen = () => {
    resume();
    if (pending) sendPending();
  };
  socket.onmessage = ({ data }) => {
    isAwaitingReply = false;
    failures = 0;
    if (isSayingTrouble()) say("");
    const message = JSON.parse(data);
    handlers[message.type]?.(message);
  };
  socket.onclose = reconnect;
}

function reconnect(closing) {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  failures += 1;
  if (pending || running()) {
    if (closing?.code === TRY_AGAIN_LATER) say(form.dataset.unavailable);
    else if (!isSayingTrouble()) say(form.dataset.offline);
    if (failures > 1) fallBack();
  }
  retry = setTimeout(connect, Math.min(250 * 2 ** failures, LONGEST_RETRY_MS));
}

// Where pages load but sockets do not, the plain form still works. The key prevents a repeat.
async function fallBack() {
  const reply = await fetch(form.action, { method: "HEAD" }).catch(() => null);
  if (isOpen()) return;
  if (!reply || reply.status >= 500) return say(reply?.status === 503 ? form.dataset.unavailable : form.dataset.offline);
  if (pending) {
    form.elements.key.value = pending.key;
    if (pending.isOffer) {
      const offer = { type: "hidden", name: "offer", value: pending.message };
      form.append(Object.assign(document.createElement("input"), offer));
    } else {
      box.value = pending.message;
    }
    setPending(null);
    form.submit();
  } else if (running()) {
    location.reload();
  }
}

function resume() {
  const finished = turns.querySelectorAll('[data-status="answered"], [data-status="failed"]');
  const after = Number(finished[finished.length - 1]?.dataset.number ?? 0);
  socket.send(JSON.stringify({ type: "resume", after }));
}

function sendPending() {
  socket.send(JSON.stringify({ type: "ask", key: pending.key, message: pending.message }));
}

// A phone that changes network can keep a socket that looks open and carries nothing.
function check() {
  if (!(pending || running()) || socket.readyState > WebSocket.OPEN) return;
  if (isAwaitingReply) return reconnect();
  isAwaitingReply = true;
  if (isOpen()) resume();
}

// What the server says

const handlers = {
  accepted({ key, history: listed }) {
    if (key.replaceAll("-", "") !== pending?.key) return;
    setPending(null);
    kept.set("typed", "");
    history.replaceState(null, "", form.action);
    kept.set("typed", box.value);
    byId("history-list").innerHTML = listed;
    if (unsent()) unsent().dataset.accepted = "";
  },

  refused({ reason }) {
    say(reason);
    if (!pending) return;
    if (!pending.isOffer) setTyped([pending.message, box.value].filter(Boolean).join("\n"));
    setPending(null);
    unsent()?.remove();
    showWelcome(!turns.children.length);
  },

  turn({ number, html }) {
    const turn = elementOf(html);
    const shown = byId(`turn-${number}`);
    const placeholder = turns.querySelector("[data-accepted]");
    const isFinished = turn.dataset.status !== "running";
    showWelcome(false);
    if (shown) {
      placeholder?.remove();
      // A turn that was given up in an outage may still be answered.
      if (!isFinished || ["answered", turn.dataset.status].includes(shown.dataset.status)) return;
      const focused = shown.contains(document.activeElement) && document.activeElement;
      shown.replaceWith(turn);
      if (focused) turn.querySelector(`[href="${focused.getAttribute("href")}"]`)?.focus();
    } else if (placeholder) {
      placeholder.replaceWith(turn);
    } else {
      const later = [...turns.children].find((each) => !(Number(each.dataset.number) < number));
      turns.insertBefore(turn, later ?? null);
    }
    if (!isFinished) return;
    if (byId("refusal").textContent === form.dataset.busy) say("");
    announce(turn.querySelector(".answer").innerText);
    document.dispatchEvent(new Event("turn-finished"));
  },

  partial({ number, progress, blocks, language }) {
    const turn = byId(`turn-${number}`);
    if (turn?.dataset.status !== "running") return;
    const answer = turn.querySelector(".answer");
    answer.lang = language;
    blocks.map(elementOf).forEach((block, index) => {
      const shown = answer.children[index];
      if (!shown) answer.append(block);
      else if (shown.textContent !== block.textContent) shown.replaceWith(block);
    });
    const status = turn.querySelector(".progress");
    if (progress && status.textContent !== progress) status.textContent = announce(progress);
  },
};

// Asking

function showPending() {
  const turn = byId("unsent").content.firstElementChild.cloneNode(true);
  const question = turn.querySelector(".question");
  question.textContent = pending.message;
  question.classList.toggle("long", pending.message.length > 140);
  showWelcome(false);
  turns.append(turn);
  // Leaves room below the question, so that it rests at the top while its answer arrives.
  turns.classList.add("is-live");
  turn.scrollIntoView({ block: "start" });
  announce(turn.querySelector(".progress").textContent);
}

function ask(event) {
  event.preventDefault();
  const isOffer = event.submitter?.name === "offer";
  const message = (isOffer ? event.submitter.value : box.value).trim();
  if (!message) return;
  if (pending || running()) return say(form.dataset.busy);
  if ([...message].length > Number(form.dataset.longest)) return say(form.dataset.tooLong);
  say("");
  setPending({ key: newKey(), message: message.toWellFormed?.() ?? message, isOffer, action: form.action });
  if (!isOffer) setTyped("");
  showPending();
  // On a touch screen the keyboard would cover the answer.
  if (matchMedia("(pointer: coarse)").matches) box.blur();
  else box.focus({ preventScroll: true });
  if (isOpen()) sendPending();
  else if (socket.readyState !== WebSocket.CONNECTING) connect();
}

function start() {
  box.value ||= kept.get("typed") ?? "";
  box.addEventListener("input", () => kept.set("typed", box.value));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", ask);
  if (pending) {
    // The first screen names a new conversation each time it loads; this question has its own.
    form.action = pending.action;
    showPending();
  } else if (!location.hash) {
    turns.lastElementChild?.scrollIntoView({ block: "start" });
  }
  connect();
  setInterval(check, CHECK_EVERY_MS);
}

if ("live" in form.dataset) start();

// The address changes with the first question, and the language switch must come back to it.
document.querySelector(".language").addEventListener("submit", ({ target }) => {
  target.elements.next.value = location.pathname + location.search;
});
