// Turns the listing on the manual's first page into an editor, with its output and a chart.

const MOST_CHARACTERS = 20_000;
const live = document.querySelector(".live");
const [editor, button, status, log, chart] = ["textarea", "button", "[role=status]", "[role=log]", "svg"].map(
  (selector) => live.querySelector(selector),
);
let worker, busy, began, printed, unfinishedLine, losses, redraw;

const listing = document.querySelector(".live-listing");
editor.value = listing.querySelector("pre").textContent.trimEnd();
editor.rows = editor.value.split("\n").length;
listing.remove();
document.querySelector(".live-absent").remove();
live.hidden = false;

function show(message, stillBusy) {
  [status.textContent, busy] = [message, stillBusy];
  button.textContent = busy ? "Stop" : "Run";
}

function draw() {
  redraw = null;
  log.textContent = printed.replace(/[^\n]*\r(?!\n)/g, ""); // a progress bar writes over its line
  log.scrollTop = log.scrollHeight;
  const top = losses.reduce((a, b) => Math.max(a, b), 1e-9);
  const bottom = losses.reduce((a, b) => Math.min(a, b), 0);
  const across = (at) => 40 + (250 * at) / Math.max(losses.length - 1, 1);
  const points = losses.map((loss, at) => `${across(at)},${10 + (130 * (top - loss)) / (top - bottom)}`);
  chart.querySelector("polyline").setAttribute("points", points.join(" "));
  chart.querySelector(".top").textContent = losses.length ? top.toPrecision(2) : "";
  chart.querySelector(".bottom").textContent = bottom ? bottom.toPrecision(2) : "0";
}

function print(text) {
  printed = (printed + text).slice(-MOST_CHARACTERS);
  const lines = (unfinishedLine + text).split(/[\r\n]/);
  unfinishedLine = lines.pop();
  for (const line of lines) {
    const found = line.match(/loss[\s:=]+(-?\d*\.?\d+(e[-+]?\d+)?)/i);
    if (found) losses.push(Number(found[1]));
  }
  redraw ??= requestAnimationFrame(draw);
}

function endWorker(message) {
  worker?.terminate();
  worker = null;
  show(message, false);
}

function hear({ data: { text, state } }) {
  if (text) print(text);
  if (state) draw();
  if (state === "running") {
    began = performance.now();
    show("Running…", true);
  }
  if (state === "done") show(`Done in ${((performance.now() - began) / 1000).toFixed(1)} s`, false);
  if (state === "failed") show("Failed", false);
  if (state === "broken") endWorker("Failed");
}

function run() {
  [printed, unfinishedLine, losses] = ["", "", []];
  draw();
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = hear;
    worker.onerror = () => endWorker("Failed: this browser can't start Python");
  }
  show("Loading Python…", true);
  worker.postMessage(editor.value);
}

button.onclick = () => (busy ? endWorker("Stopped") : run());
editor.onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (event.ctrlKey || event.metaKey) return busy || run();
  const line = editor.value.slice(0, editor.selectionStart).split("\n").pop();
  const indent = line.match(/^ */)[0] + (line.endsWith(":") ? "    " : "");
  document.execCommand("insertText", false, `\n${indent}`); // which, unlike setting it, can be undone
};
