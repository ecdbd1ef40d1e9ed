// Shows a mark's values on hover, focus or tap, and fetches the widgets that the server put off.
// Without this, each mark is a link with a tooltip, and a widget that was put off is a link.

const reading = Object.assign(document.createElement("p"), { className: "reading" });
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const markOf = (event) => event.target.closest?.("[data-reading]");
let read = null;
let isTouch = false;

function hide() {
  read?.classList.remove("is-read");
  read = null;
  reading.remove();
}

function show(mark) {
  hide();
  read = mark;
  mark.classList.add("is-read");
  const chart = mark.closest("[data-marks]");
  const [name, ...rest] = mark.dataset.reading.split(": ");
  reading.replaceChildren(Object.assign(document.createElement("strong"), { textContent: name }), rest.join(": "));
  const href = mark.getAttribute("href");
  if (isTouch && href) {
    const textContent = chart.dataset.action ?? "See the rows";
    reading.append(Object.assign(document.createElement("a"), { href, textContent }));
  }
  chart.append(reading);
  const [box, frame] = [mark.getBoundingClientRect(), chart.getBoundingClientRect()];
  const left = box.left + box.width / 2 - frame.left - reading.offsetWidth / 2;
  reading.style.left = `${Math.max(0, Math.min(left, frame.width - reading.offsetWidth))}px`;
  reading.style.top = `${box.top - frame.top - reading.offsetHeight - 6}px`;
}

// A chart is one stop for Tab, and the arrow keys move through its marks.
function prepare(root) {
  for (const chart of root.querySelectorAll("[data-marks]")) {
    const marks = [...chart.querySelectorAll("[data-reading]")];
    for (const mark of marks) {
      mark.tabIndex = mark === marks.at(-1) ? 0 : -1;
      mark.setAttribute("aria-label", mark.dataset.reading);
      if (!mark.hasAttribute("href")) mark.setAttribute("role", "img");
      mark.removeAttribute("title");
      mark.querySelector("title")?.remove();
    }
  }
}

document.addEventListener("keydown", (event) => {
  isTouch = false;
  if (event.key === "Escape") return hide();
  const mark = markOf(event);
  if (!mark || !(event.key in STEPS)) return;
  event.preventDefault();
  const marks = [...mark.closest("[data-marks]").querySelectorAll("[data-reading]")];
  const next = marks[marks.indexOf(mark) + STEPS[event.key]] ?? mark;
  mark.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});

document.addEventListener("pointerover", (event) => {
  isTouch = event.pointerType === "touch";
  if (!isTouch) markOf(event) ? show(markOf(event)) : hide();
});

document.addEventListener("focusin", (event) => {
  if (!isTouch) markOf(event) ? show(markOf(event)) : reading.contains(event.target) || hide();
});

// A finger cannot hover, so the first tap reads a mark and the second follows it.
document.addEventListener("click", (event) => {
  if (!isTouch || reading.contains(event.target)) return;
  const mark = markOf(event);
  if (!mark) return hide();
  if (mark === read) return;
  event.preventDefault();
  show(mark);
});

prepare(document);

for (const waiting of document.querySelectorAll("[data-deferred]")) {
  const reply = await fetch(waiting.dataset.deferred).catch(() => null);
  if (!reply?.ok) continue;
  const { body } = new DOMParser().parseFromString(await reply.text(), "text/html");
  prepare(body);
  for (const part of [...body.children]) document.getElementById(part.id)?.replaceWith(part);
}
