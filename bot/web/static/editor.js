// A textarea with line numbers and highlighted lines. Only the lines in view are drawn, so a long log costs nothing.

export class Editor {
  #backdrop;
  #marks = new Map();
  #lineCount = 0;
  #touched = false;
  #cursorLine = null;

  constructor(textarea) {
    this.textarea = textarea;
    this.#backdrop = textarea.previousElementSibling;
    textarea.addEventListener("scroll", () => this.#draw());
    textarea.addEventListener("input", () => this.#recount());
    for (const type of ["input", "click"]) textarea.addEventListener(type, () => this.#touch());
    textarea.addEventListener("keyup", () => this.#findCursor());
    new ResizeObserver(() => this.#draw()).observe(textarea);
    this.#recount();
  }

  get text() {
    return this.textarea.value;
  }

  set text(text) {
    this.textarea.value = text;
    this.textarea.setSelectionRange(this.text.length, this.text.length);
    this.#touched = false;
    this.#findCursor();
    this.mark([]);
    this.#recount();
  }

  /** Whether anyone chose the cursor's place. A new text only leaves it at the end. */
  get hasCursor() {
    return this.#touched || this.textarea.selectionStart < this.text.length;
  }

  get beforeCursor() {
    return this.text.slice(0, this.textarea.selectionStart);
  }

  /** The selection's first line, in three parts. Past the text's last line break, it is the line above. */
  get chosenLine() {
    const start = Math.min(this.textarea.selectionStart, this.text.trimEnd().length);
    const firstLine = (text) => text.split("\n", 1)[0];
    const selected = firstLine(this.text.slice(start, this.textarea.selectionEnd));
    const before = this.text.slice(0, start).split("\n").at(-1);
    return { before, selected, after: firstLine(this.text.slice(start + selected.length)) };
  }

  /** Whether the text is still the one that the page came with, give or take a few edits. */
  get holdsSample() {
    const sample = this.textarea.defaultValue;
    if (this.text.length > 2 * sample.length) return false;
    const lines = sample.trim().split("\n");
    return lines.filter((line) => this.text.includes(line)).length > lines.length / 2;
  }

  /** What the text would be with `text` in place of the selection. */
  withPasted(text) {
    return this.beforeCursor + text + this.text.slice(this.textarea.selectionEnd);
  }

  /** Highlights lines, given as [line number, class name] pairs. */
  mark(marks) {
    this.#marks = new Map(marks);
    this.#draw();
  }

  reveal(line) {
    this.textarea.scrollTo(0, (line - 0.5) * this.#lineHeight - this.textarea.clientHeight / 2);
  }

  goTo(line) {
    const start = this.text.split("\n", line - 1).reduce((length, text) => length + text.length + 1, 0);
    this.textarea.focus();
    this.textarea.setSelectionRange(start, start);
    this.#touch();
    this.reveal(line);
  }

  /** Types at the cursor. Only this deprecated call keeps the browser's undo history. */
  type(text) {
    this.textarea.focus();
    document.execCommand("insertText", false, text);
  }

  /** Becomes `text` by typing only what differs, and selects the first `phrase` in that. */
  retype(text, phrase) {
    const old = this.text;
    let [start, kept] = [0, 0];
    while (start < old.length && old[start] === text[start]) start++;
    start = old.slice(0, start).lastIndexOf("\n") + 1;
    while (start + kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.textarea.setSelectionRange(start, old.length - kept);
    this.type(text.slice(start, text.length - kept));
    const found = text.indexOf(phrase, start);
    this.textarea.setSelectionRange(found, found + phrase.length);
    this.#findCursor();
    this.reveal(text.slice(0, found).split("\n").length);
  }

  get #lineHeight() {
    return parseFloat(getComputedStyle(this.textarea).lineHeight);
  }

  #touch() {
    this.#touched = true;
    this.#findCursor();
  }

  #findCursor() {
    this.#cursorLine = this.hasCursor ? this.beforeCursor.split("\n").length : null;
    this.#draw();
  }

  #recount() {
    this.#lineCount = this.text.split("\n").length;
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.textarea;
    const height = this.#lineHeight;
    const first = Math.max(1, Math.floor(scrollTop / height));
    const last = Math.min(this.#lineCount, Math.ceil((scrollTop + clientHeight) / height));
    const rows = [];
    for (let line = first; line <= last; line++) {
      const row = document.createElement("div");
      row.textContent = line;
      row.className = this.#marks.get(line) ?? "";
      row.classList.toggle("cursor", line === this.#cursorLine);
      rows.push(row);
    }
    const padding = parseFloat(getComputedStyle(this.textarea).paddingTop);
    this.#backdrop.style.top = `${padding + (first - 1) * height - scrollTop}px`;
    this.#backdrop.replaceChildren(...rows);
  }
}
