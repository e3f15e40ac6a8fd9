// A button with `data-copies="ID"` copies that textarea.

const CONFIRMATION_MS = 2000;

for (const button of document.querySelectorAll("[data-copies]")) {
  const label = button.textContent;
  button.addEventListener("click", () => {
    button.textContent = copy(document.getElementById(button.dataset.copies), button) ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
  });
}

/** Whether it worked. navigator.clipboard needs HTTPS, which a server in set-up mode seldom has. */
function copy(textarea, button) {
  const { selectionEnd, scrollTop } = textarea;
  textarea.select();
  if (!document.execCommand("copy")) return false;
  // With everything left selected, the next key would replace it.
  textarea.setSelectionRange(selectionEnd, selectionEnd);
  textarea.scrollTop = scrollTop;
  button.focus();
  return true;
}
