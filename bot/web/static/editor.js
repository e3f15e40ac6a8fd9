// A textarea with line numbers and highlighted lines. Only the lines in view are drawn, so a long log costs nothing.

export class Editor {
  #backdrop;
  #marks = new Map();
  #lineCount = 0;

  constructor(textarea) {
    this.textarea = textarea;
    this.#backdrop = textarea.previousElementSibling;
    textarea.addEventListener("scroll", () => this.#draw());
    textarea.addEventListener("input", () => this.#recount());
    new ResizeObserver(() => this.#draw()).observe(textarea);
    this.#recount();
  }

  get text() {
    return this.textarea.value;
  }

  set text(text) {
    this.textarea.value = text;
    this.mark([]);
    this.#recount();
  }

  get lineCount() {
    return this.#lineCount;
  }

  /** The text from the start of the cursor's line up to the cursor. */
  get beforeCursor() {
    return this.text.slice(0, this.textarea.selectionStart).split("\n").at(-1);
  }

  /** The first line of the selection or, with none, the cursor's whole line. */
  get chosenText() {
    const { selectionStart, selectionEnd } = this.textarea;
    const selected = this.text.slice(selectionStart, selectionEnd);
    return (selected || this.beforeCursor + this.text.slice(selectionStart)).split("\n", 1)[0];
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
    this.reveal(line);
  }

  /** Types at the cursor. Only this deprecated call keeps the browser's undo history. */
  type(text) {
    this.textarea.focus();
    document.execCommand("insertText", false, text);
  }

  get #lineHeight() {
    return parseFloat(getComputedStyle(this.textarea).lineHeight);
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
      rows.push(row);
    }
    const padding = parseFloat(getComputedStyle(this.textarea).paddingTop);
    this.#backdrop.style.top = `${padding + (first - 1) * height - scrollTop}px`;
    this.#backdrop.replaceChildren(...rows);
  }
}
