import { keep, recall } from "./drafts.js";
import { Editor } from "./editor.js";
import { LONGEST_SHOWN, base64, textOf } from "./files.js";

const PAUSE_MS = 300;
// The browser's own pasting can be undone, but takes seconds for more than this.
const LONGEST_PLAIN_PASTE = 50_000;
// A textarea turns a lone carriage return into a line break, which the diagnosis does not count as one.
const SHOWN_RETURN = "␍";

const element = (id) => document.getElementById(id);
const log = new Editor(element("log"));
const config = new Editor(element("config"));
const maxLogBytes = Number(element("log-pane").dataset.maxBytes);
const maxConfigBytes = Number(element("config-pane").dataset.maxBytes);

let openedFile = null; // Sent byte for byte, until the log is edited.
let previousConfig = recall("previous config"); // The one that a file or a paste replaced.
let loadedConfig = null; // As it came, which makes it not worth keeping.
let revealWinner = true;
let timer = null;
let running = false;
let edits = 0;

function changed() {
  edits++;
  keep("config", config.text);
  showLabels();
  document.querySelector("main").ariaBusy = true;
  clearTimeout(timer);
  timer = setTimeout(run, PAUSE_MS);
}

function showLabels() {
  const logName = log.holdsSample ? "A sample. Paste your own over it" : "Paste one, or drop a file here";
  element("log-name").textContent = openedFile?.name ?? logName;
  element("log-name").classList.toggle("sample", log.holdsSample && !openedFile);
  element("config-name").textContent = `${config.text === config.textarea.defaultValue ? "A sample " : ""}.github/whyred.yml`;
  element("swap").hidden = previousConfig === null;
}

/** Keeps one request in flight, and shows only the answer to the latest text. */
async function run() {
  if (running) return;
  running = true;
  const sentEdits = edits;
  say("Diagnosing…");
  const answer = await ask();
  running = false;
  if (sentEdits !== edits) return run();
  show(answer);
  document.querySelector("main").ariaBusy = false;
}

function ask(more = {}) {
  return post(more).catch((error) => ({ error: error.message }));
}

const asWritten = (shown) => shown.replaceAll(SHOWN_RETURN, "\r");
const asShown = (text) => text.replace(/\r*\n/g, "\n").replaceAll("\r", SHOWN_RETURN);

async function post(more) {
  const bytes = openedFile ?? new Blob([asWritten(log.text)]);
  if (bytes.size > maxLogBytes) {
    throw new Error(`The log is over the limit of ${maxLogBytes / 2 ** 20} MiB. Gzip it, or use whyred explain.`);
  }
  const body = JSON.stringify({ name: openedFile?.name, log: await base64(bytes), config: config.text, ...more });
  const response = await fetch("/playground", { method: "POST", headers: { "Content-Type": "application/json" }, body })
    .catch(() => Promise.reject(new Error("The server cannot be reached.")));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function show({ error, summary, comment = "", matches = "", faults = "" }) {
  say(error ?? summary, Boolean(error));
  // The server has escaped or sanitised all three.
  element("comment").innerHTML = comment;
  element("matches").innerHTML = matches;
  element("faults").innerHTML = faults;

  const lines = (selector) => [...document.querySelectorAll(selector)].map((node) => Number(node.dataset.line));
  const [won, lost] = [lines("#matches .won [data-line]"), lines("#matches .lost [data-line]")];
  log.mark([...lost.map((line) => [line, "lost"]), ...won.map((line) => [line, "won"])]);
  config.mark(lines("#faults [data-line]").map((line) => [line, "fault"]));
  if (revealWinner && won.length) log.reveal(won[0]);
  revealWinner = false;
}

function say(text, failed = false) {
  element("status").textContent = text;
  element("status").classList.toggle("failed", failed);
}

/** Tells what came of the last action. Unlike the status, it outlasts the next diagnosis. */
function notify(...sentences) {
  element("notice").textContent = sentences.filter(Boolean).join(" ");
  element("notice").hidden = !element("notice").textContent;
}

/** With a file and no `text`, the editor gives way to a note, so that no stray key can discard the file. */
function setLog(text, file = null) {
  const held = text === null;
  openedFile = file;
  log.textarea.parentElement.hidden = element("make-rule").disabled = held;
  element("held").hidden = !held;
  element("held-name").textContent = file?.name ?? "";
  log.text = asShown(text ?? "");
  revealWinner = true;
  changed();
}

/** Gives a sentence for the notice. */
function replaceConfig(text, name) {
  if (text === null || text.length > maxConfigBytes) {
    return `${name} was not used: a config is text of at most ${maxConfigBytes / 1024} KiB.`;
  }
  const old = config.text;
  config.text = text;
  const wasTyped = ![config.text, loadedConfig, config.textarea.defaultValue, ""].includes(old);
  loadedConfig = config.text;
  if (wasTyped) keep("previous config", (previousConfig = old));
  changed();
  return wasTyped ? `${name} replaced the config. “Previous config” brings yours back.` : "";
}

/** Takes one log and one config, whether they were dropped or chosen. */
async function openFiles(files) {
  const isConfig = (file) => /\.ya?ml$/i.test(file.name);
  const [configFile, logFile] = [files.find(isConfig), files.find((file) => !isConfig(file))];
  const unused = files.filter((file) => file !== configFile && file !== logFile).map((file) => file.name);
  if (logFile) setLog(await textOf(logFile), logFile);
  notify(
    configFile && replaceConfig(await textOf(configFile), configFile.name),
    unused.length && `Not opened: ${unused.join(", ")}. Give one log and one config, or several logs as a zip.`,
  );
}

function pasteLog(event) {
  const pasted = event.clipboardData.getData("text/plain");
  const replaces = log.holdsSample || !element("held").hidden;
  if (!pasted || (!replaces && pasted.length <= LONGEST_PLAIN_PASTE)) return;
  event.preventDefault();
  const text = replaces ? pasted : asWritten(log.withPasted(pasted));
  notify();
  if (text.length <= LONGEST_SHOWN) setLog(text);
  else setLog(null, new File([text], "pasted.log"));
  (element("held").hidden ? log.textarea : element("held")).focus();
}

function pasteConfig(event) {
  const pasted = event.clipboardData.getData("text/plain");
  const replaces = config.text === config.textarea.defaultValue && /^\w+:\s*$|^rules:/m.test(pasted);
  if (!replaces && pasted.length <= LONGEST_PLAIN_PASTE) return;
  event.preventDefault();
  notify(replaceConfig(replaces ? pasted : config.withPasted(pasted), "The paste"));
}

/** Only the server knows a line as rules see it, so it writes the rule. */
async function makeRule() {
  if (config.textarea.readOnly) return;
  const parts = Object.entries(log.chosenLine).map(([name, text]) => [name, asWritten(text)]);
  if (!parts.some(([, text]) => text.trim())) {
    return notify("First put the cursor on a line of the log, or select a part of one.");
  }
  const sentConfig = config.text;
  config.textarea.readOnly = true;
  config.textarea.focus();
  say("Making a rule…");
  const answer = await ask({ rule_from: Object.fromEntries(parts) });
  config.textarea.readOnly = false;
  notify(answer.error);
  if (!answer.error && config.text === sentConfig) config.retype(answer.config, answer.title);
  else changed();
}

log.textarea.addEventListener("input", (event) => {
  openedFile = null;
  revealWinner = event.inputType === "insertFromPaste";
  notify();
  changed();
});
log.textarea.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  makeRule();
});

config.textarea.addEventListener("input", () => {
  notify();
  changed();
});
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
  openFiles([...target.files]);
  target.value = "";
});
element("clear").addEventListener("click", () => {
  notify();
  setLog("");
  log.textarea.focus();
});
element("swap").addEventListener("click", () => {
  [config.text, previousConfig] = [previousConfig, config.text];
  keep("previous config", previousConfig);
  notify();
  changed();
});

document.addEventListener("paste", (event) => (document.activeElement === config.textarea ? pasteConfig : pasteLog)(event));
// A log is too long to store at each key.
window.addEventListener("pagehide", () => keep("log", log.text));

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
document.addEventListener("drop", (event) => {
  if (!holdsFile(event)) return;
  event.preventDefault();
  element("log-pane").classList.remove("dropping");
  openFiles([...event.dataTransfer.files]);
});

config.text = recall("config") ?? config.text;
log.text = recall("log") ?? log.text;
changed();
