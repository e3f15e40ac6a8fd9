// A button with `data-copies="ID"` copies that textarea.

const CONFIRMATION_MS = 2000;

for (const button of document.querySelectorAll("[data-copies]")) {
  const label = button.textContent;
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.copies).select();
    // navigator.clipboard needs HTTPS, which a server in set-up mode seldom has.
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
  });
}
