import { Editor } from "./editor.js";

const PAUSE_MS = 300;
const LONGEST_SHOWN = 2_000_000;
const GZIP_MARK = 0x1f8b;
const ENCODINGS = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" };
// A textarea turns a lone carriage return into a line break, which the diagnosis does not count as one.
const SHOWN_RETURN = "␍";

const element = (id) => document.getElementById(id);
const log = new Editor(element("log"));
const config = new Editor(element("config"));
const maxLogBytes = Number(element("log-pane").dataset.maxBytes);
const logPrompt = { name: element("log-name").textContent, placeholder: log.textarea.placeholder };

let openedFile = null; // Sent byte for byte, until the log is edited.
let revealWinner = true;
let timer = null;
let running = false;
let edits = 0;

function changed() {
  edits++;
  document.querySelector("main").ariaBusy = true;
  clearTimeout(timer);
  timer = setTimeout(run, PAUSE_MS);
}

/** Keeps one request in flight, and shows only the answer to the latest text. */
async function run() {
  if (running) return;
  running = true;
  const sentEdits = edits;
  say("Diagnosing…");
  const answer = await ask().catch((error) => ({ error: error.message }));
  running = false;
  if (sentEdits !== edits) return run();
  show(answer);
  document.querySelector("main").ariaBusy = false;
}

async function ask() {
  const bytes = openedFile ?? new Blob([log.text.replaceAll(SHOWN_RETURN, "\r")]);
  if (bytes.size > maxLogBytes) {
    throw new Error(`The log is over the limit of ${maxLogBytes / 2 ** 20} MiB. Gzip it, or use whyred explain.`);
  }
  const body = JSON.stringify({ name: openedFile?.name, log: await base64(bytes), config: config.text });
  const response = await fetch("/playground", { method: "POST", headers: { "Content-Type": "application/json" }, body })
    .catch(() => Promise.reject(new Error("The server cannot be reached.")));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("The file cannot be read. Open it again."));
    reader.readAsDataURL(blob);
  });
}

function show({ error, summary, comment = "", matches = "", faults = "" }) {
  say(error ?? summary, Boolean(error));
  // The server has escaped or sanitised all three.
  element("comment").innerHTML = comment;
  element("matches").innerHTML = matches;
  element("faults").innerHTML = faults;

  const lines = (selector) => [...document.querySelectorAll(selector)].map((node) => Number(node.dataset.line));
  const [won, lost] = [lines("#matches .won [data-line]"), lines("#matches .lost [data-line]")];
  // Where a paste lost its line breaks, the diagnosis counts lines that the editor does not have.
  const comparable = [...won, ...lost].every((line) => line <= log.lineCount);
  log.mark(comparable ? [...lost.map((line) => [line, "lost"]), ...won.map((line) => [line, "won"])] : []);
  config.mark(lines("#faults [data-line]").map((line) => [line, "fault"]));
  if (revealWinner && won.length) log.reveal(won[0]);
  revealWinner = false;
}

function say(text, failed = false) {
  element("status").textContent = text;
  element("status").classList.toggle("failed", failed);
}

function useFile(file) {
  openedFile = file;
  element("log-name").textContent = file?.name ?? logPrompt.name;
  log.textarea.placeholder = file ? `${file.name} is too large to show here, or is not plain text.` : logPrompt.placeholder;
}

/** A file's text for the editor, or "" if it has too much. The server is sent the file itself. */
async function textOf(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const mark = (first << 8) | second;
  const bytes = mark === GZIP_MARK ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const reader = bytes.pipeThrough(new TextDecoderStream(ENCODINGS[mark] ?? "utf-8")).getReader();
  let text = "";
  while (text.length <= LONGEST_SHOWN) {
    const { value, done } = await reader.read();
    if (done) return text;
    text += value;
  }
  await reader.cancel();
  return "";
}

async function openLog(file) {
  const text = await textOf(file).catch(() => ""); // The server says what is wrong with it.
  log.text = text.includes("\0") ? "" : text.replace(/\r*\n/g, "\n").replaceAll("\r", SHOWN_RETURN);
  useFile(file);
  revealWinner = true;
  changed();
}

/** Adds a rule for the selected text, or the cursor's line, at the top of `rules`. */
function makeRule() {
  const text = log.chosenText
    .split(SHOWN_RETURN).at(-1)
    .replace(/\x1b\[[0-9;]*[A-Za-z]/g, "")
    .replace(/^\[?\d{4}-\d\d-\d\dT[\d:.]+Z\]?|##\[\w+\]/g, "")
    .trim();
  if (!text) return say("First put the cursor on a line of the log, or select a part of one.", true);

  const heading = /^rules:.*\n(?=(?:\s*#.*\n|\n)*(?:( *)-)?)/m.exec(config.text);
  const indent = heading?.[1] ?? "  ";
  const quoted = `'${text.replaceAll("'", "''")}'`;
  let number = 1;
  while (config.text.includes(`my-rule-${number}`)) number++;
  const title = "Say what went wrong";
  const rule = [`- id: my-rule-${number}`, `  contains: ${quoted}`, `  title: ${title}`, "  category: runtime",
    "  examples:", `    match: [${quoted}]`].map((line) => `${indent}${line}\n`).join("");

  const start = heading ? heading.index + heading[0].length : 0;
  config.textarea.setSelectionRange(start, start);
  config.type(heading ? rule : `rules:\n${rule}`);
  const titleStart = config.text.indexOf(title, start);
  config.textarea.setSelectionRange(titleStart, titleStart + title.length);
}

log.textarea.addEventListener("input", (event) => {
  useFile(null);
  revealWinner = event.inputType === "insertFromPaste";
  changed();
});
log.textarea.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  makeRule();
});

config.textarea.addEventListener("input", changed);
// Tab is left to move the focus, so Enter does the indenting.
config.textarea.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const indent = /^[ -]*/.exec(config.beforeCursor)[0].length + (config.beforeCursor.endsWith(":") ? 2 : 0);
  config.type(`\n${" ".repeat(indent)}`);
});

element("make-rule").addEventListener("click", makeRule);
element("open").addEventListener("click", () => element("file").click());
element("file").addEventListener("change", ({ target }) => {
  if (target.files.length) openLog(target.files[0]);
  target.value = "";
});
element("clear").addEventListener("click", () => {
  log.text = "";
  log.textarea.focus();
  useFile(null);
  changed();
});
element("copy").addEventListener("click", () => {
  config.textarea.select();
  document.execCommand("copy"); // navigator.clipboard needs HTTPS, which a server in set-up mode seldom has.
  say("Copied the config.");
});

for (const [list, editor] of [["matches", log], ["faults", config]]) {
  element(list).addEventListener("click", ({ target }) => target.dataset.line && editor.goTo(Number(target.dataset.line)));
}

const holdsFile = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!holdsFile(event)) return;
  event.preventDefault();
  element("log-pane").classList.add("dropping");
});
document.addEventListener("dragleave", () => element("log-pane").classList.remove("dropping"));
document.addEventListener("drop", async (event) => {
  if (!holdsFile(event)) return;
  event.preventDefault();
  element("log-pane").classList.remove("dropping");
  const [file] = event.dataTransfer.files;
  if (!/\.ya?ml$/.test(file.name)) return openLog(file);
  config.text = await textOf(file);
  changed();
});

changed();
