// Uploads and deletes without leaving the chat, and asks for the check once a paper is read.

const byId = (id) => document.getElementById(id);
const form = byId("paper-form");
const panel = byId("papers");

const POLL_EVERY_MS = 1500;

let poll = 0;
// The paper that was just uploaded.
let awaited = null;

const refuse = (text) => (byId("paper-refusal").textContent = text);
const announce = (text) => (byId("paper-status").textContent = text);

async function load(url, options) {
  const response = await fetch(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const list = page.getElementById("paper-list");
  if (!list) throw new Error(`No list of papers in a ${response.status} response`);
  const states = (each) => [...each.children].map((item) => item.id + item.dataset.state + item.textContent).join();
  // Replacing a list that has not changed would only take the focus away.
  if (states(list) !== states(byId("paper-list"))) byId("paper-list").replaceWith(list);
  if (!page.getElementById("paper-consent")) byId("paper-consent")?.remove();
  return { response, refusal: page.getElementById("paper-refusal").textContent };
}

function follow() {
  clearTimeout(poll);
  const item = byId(`paper-${awaited}`);
  if (item) announce(item.querySelector(".paper-about").innerText);
  if (item?.dataset.state === "ready") {
    awaited = null;
    if (panel?.matches(":popover-open")) item.querySelector("[name=offer]").click();
  }
  if ("reading" in byId("paper-list").dataset) {
    poll = setTimeout(() => load(form.action).catch(() => {}).then(follow), POLL_EVERY_MS);
  }
}

async function send(event) {
  event.preventDefault();
  const sent = event.target;
  const button = sent.querySelector("button");
  const label = button.textContent;
  if (sent === form && form.elements.paper.files[0].size > Number(form.dataset.largest)) {
    return refuse(form.dataset.tooLarge);
  }
  refuse("");
  button.disabled = true;
  if (sent === form) button.textContent = announce(form.dataset.sending);
  try {
    const { response, refusal } = await load(sent.action, { method: "POST", body: new FormData(sent) });
    refuse(refusal);
    awaited = new URL(response.url).searchParams.get("new") ?? awaited;
    if (response.ok && sent === form) form.reset();
  } catch {
    refuse(form.dataset.failed);
  }
  button.disabled = false;
  button.textContent = label;
  form.elements.paper.focus();
  follow();
}

form.parentElement.addEventListener("submit", (event) => event.target.id === "ask" || send(event));
panel?.addEventListener("click", (event) => event.target.name === "offer" && panel.hidePopover());
follow();
