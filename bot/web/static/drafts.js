// What was typed or opened, kept in this tab alone so that it outlasts Reload and Back.

import { base64 } from "./files.js";

// Storage holds about five million characters, and the configs need their share.
const LONGEST_PACKED = 3_500_000;

/** Whether it was kept. */
export function keep(name, value) {
  try {
    sessionStorage.removeItem(name); // If the new value does not fit, an older one must not come back in its place.
    sessionStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false; // Storage is full or forbidden. The page works without it.
  }
}

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}

/** A file as text that is short enough to keep, or null. A log shrinks to about a tenth. */
export async function pack(file) {
  const text = await base64(await through(new CompressionStream("gzip"), file));
  return text.length <= LONGEST_PACKED ? text : null;
}

export async function unpack(text, name) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new File([await through(new DecompressionStream("gzip"), new Blob([bytes]))], name);
}

const through = (transform, blob) => new Response(blob.stream().pipeThrough(transform)).blob();
