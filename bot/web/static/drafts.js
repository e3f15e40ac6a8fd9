// What was typed, kept in this tab alone so that it outlasts Reload and Back.

export function keep(name, text) {
  try {
    sessionStorage.removeItem(name); // If the new text does not fit, an older one must not come back in its place.
    sessionStorage.setItem(name, text);
  } catch {
    // Storage is full or forbidden. The page works without it.
  }
}

export function recall(name) {
  try {
    return sessionStorage.getItem(name);
  } catch {
    return null;
  }
}
