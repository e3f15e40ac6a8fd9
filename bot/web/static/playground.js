import { keep, pack, recall, unpack } from "./drafts.js";
import { Editor } from "./editor.js";
import { LONGEST_SHOWN, base64, textOf } from "./files.js";
import { fitsConfig, isWholeConfig, isWholeLog } from "./pastes.js";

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
const sampleConfig = config.textarea.defaultValue;
const sampleRule = sampleConfig.replace(/^rules:\n/, "");

let openedFile = null; // Sent byte for byte, until the log is edited.
let packedFile = null; // The same, as it is kept for Reload.
const previousConfigs = recall("previous configs") ?? []; // Those that a file or a paste replaced, the latest first.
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
  element("config-name").textContent = `${config.text === sampleConfig ? "A sample " : ""}.github/whyred.yml`;
  element("swap").hidden = !previousConfigs.length;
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

function show({ error, summary, comment = "", matches = "", faults = "", cause_lines: causeLines = [] }) {
  // The server has escaped or sanitised all three.
  element("comment").innerHTML = comment;
  element("matches").innerHTML = matches;
  element("faults").innerHTML = faults;

  const lines = (selector) => [...document.querySelectorAll(selector)].map((node) => Number(node.dataset.line));
  const won = [...causeLines, ...lines("#matches .won [data-line]")]; // A best guess is no rule's match.
  const [lost, faulty] = [lines("#matches .lost [data-line]"), lines("#faults [data-line]")];
  if (error) say(error, true);
  else if (faulty.length) say(`${summary}. See line ${faulty[0]} of the config.`, true);
  else say(summary);
  log.mark([...lost.map((line) => [line, "lost"]), ...won.map((line) => [line, "won"])]);
  config.mark(faulty.map((line) => [line, "fault"]));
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
  [openedFile, packedFile] = [file, null];
  if (file && file.size <= maxLogBytes) packForReload(file);
  log.textarea.parentElement.hidden = held;
  element("held").hidden = !held;
  element("held-name").textContent = file?.name ?? "";
  log.text = asShown(text ?? "");
  revealWinner = true;
  if (!log.holdsSample) dropSampleRule();
  changed();
}

async function packForReload(file) {
  const packed = await pack(file).catch(() => null);
  if (file === openedFile) packedFile = packed;
}

/** A log is too long to store at each key, so this waits until the page is left. */
function keepLog() {
  const name = openedFile?.name;
  const text = element("held").hidden ? log.text : null;
  if (!keep("log", packedFile ? { name, packed: packedFile } : { name, text })) keep("log", { name, text: null });
}

async function restoreLog({ name = "The log", packed, text }) {
  if (packed) {
    const file = await unpack(packed, name);
    setLog(await textOf(file), file);
  } else {
    setLog(text ?? "");
    if (text === null) notify(`${name} was too large to keep in this tab. Open or paste it again.`);
  }
}

/** The sample's rule is about the sample's log, and would otherwise be copied into a repository. */
function dropSampleRule() {
  if (config.text === sampleConfig) config.text = "";
  else if (config.text.includes(sampleRule)) config.text = config.text.replace(sampleRule, "");
}

/** Gives a sentence for the notice. */
function replaceConfig(text, name) {
  if (text === null || text.length > maxConfigBytes) {
    return `${name} was not used: a config is text of at most ${maxConfigBytes / 1024} KiB.`;
  }
  const old = config.text;
  config.text = text;
  const wasTyped = ![config.text, recall("loaded config"), sampleConfig, ""].includes(old);
  keep("loaded config", config.text); // As it came, it is not worth bringing back.
  if (wasTyped) previousConfigs.unshift(old);
  keep("previous configs", previousConfigs);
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

function paste(event) {
  const text = event.clipboardData.getData("text/plain");
  // Some programs put a picture of the copied text beside it.
  const files = [...event.clipboardData.files].filter((file) => !file.type.startsWith("image/"));
  const inConfig = document.activeElement === config.textarea;
  const inOwnLog = document.activeElement === log.textarea && !log.holdsSample;

  if (files.length) {
    openFiles(files);
  } else if (!text) {
    notify("The clipboard holds no text. Copy a log's text, or its file.");
  } else if (isWholeConfig(text) && (!inConfig || config.text === sampleConfig || repeatsKey(text))) {
    notify(replaceConfig(text, "The paste"));
  } else if (inConfig && (!isWholeLog(text) || fitsConfig(text, config.beforeCursor))) {
    if (text.length <= LONGEST_PLAIN_PASTE) return;
    notify(replaceConfig(config.withPasted(text), "The paste"));
  } else if (inOwnLog && !isWholeLog(text)) {
    return;
  } else {
    pasteLog(text);
    notify(inConfig && "That did not look like YAML, so it replaced the log.");
  }
  event.preventDefault();
}

/** Whether a config, pasted at the cursor, would give the present one a key twice. */
function repeatsKey(text) {
  const keys = config.withPasted(`\n${text}\n`).match(/^\w+:/gm);
  return new Set(keys).size < keys.length;
}

function pasteLog(text) {
  if (text.length <= LONGEST_SHOWN) setLog(text);
  else setLog(null, new File([text], "pasted.log"));
  (element("held").hidden ? log.textarea : element("held")).focus();
}

/** From the cursor's line or, until one is chosen, the first cause's. Only the server knows how rules see a line. */
async function makeRule() {
  if (config.textarea.readOnly) return;
  const parts = Object.entries(log.chosenLine).map(([name, text]) => [name, asWritten(text)]);
  const sentConfig = config.text;
  config.textarea.readOnly = true;
  config.textarea.focus();
  say("Making a rule…");
  const answer = await ask({ rule_from: log.hasCursor ? Object.fromEntries(parts) : "cause" });
  config.textarea.readOnly = false;
  notify(answer.error);
  if (!answer.error && config.text === sentConfig) config.retype(answer.config.replace(sampleRule, ""), answer.title);
  else changed();
}

log.textarea.addEventListener("input", () => {
  openedFile = packedFile = null;
  revealWinner = false;
  if (!log.holdsSample) dropSampleRule();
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
  const line = config.beforeCursor.split("\n").at(-1);
  const indent = /^[ -]*/.exec(line)[0].length + (line.endsWith(":") ? 2 : 0);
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
  previousConfigs.push(config.text); // They go round, so none is ever lost.
  config.text = previousConfigs.shift();
  keep("previous configs", previousConfigs);
  notify();
  changed();
});

document.addEventListener("paste", paste);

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
await restoreLog(recall("log") ?? { text: log.text });
window.addEventListener("pagehide", keepLog);
