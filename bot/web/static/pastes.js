// Tells from a paste's text what it is, so that it does the same wherever the focus happens to be.

const { configKeys, ruleKeys } = document.getElementById("config-pane").dataset;
const STARTS_CONFIG = new RegExp(`^(?:${configKeys}):(?:\\s|$)`);
const STARTS_YAML = new RegExp(`^\\s*(?:- |[a-z_]+:\\s*$|(?:${configKeys}|${ruleKeys}):\\s)`);
const LONGEST_LINE = 1000; // A longer one is a log that lost its line breaks.

/** The first line that is no comment, or undefined. */
const firstLine = (text) => /^(?!\s*(?:#\s|#?$|---\s*$)).+/m.exec(text)?.[0];

export const isWholeConfig = (text) => STARTS_CONFIG.test(firstLine(text) ?? "");

export function isWholeLog(text) {
  return text.length > LONGEST_LINE || text.trim().includes("\n");
}

/** Whether it reads as YAML, or goes where the config awaits a rule's example: after an opening quote, or a `|`. */
export function fitsConfig(text, textBeforeCursor) {
  const first = firstLine(text);
  return first === undefined || STARTS_YAML.test(first) || /[ [](?:['"]|[|>][+-]?\s*)$/.test(textBeforeCursor);
}
