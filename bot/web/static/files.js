// Reads files in the browser: for an editor to show, and for the server.

export const LONGEST_SHOWN = 2_000_000;
const GZIP_MARK = 0x1f8b;
const ENCODINGS = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" };

/** A file's text, or null if it has too much or is no text. */
export async function textOf(file) {
  const text = await decode(file).catch(() => null);
  return text?.includes("\0") ? null : text;
}

async function decode(file) {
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
  return null;
}

export function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("The file cannot be read. Open it again."));
    reader.readAsDataURL(blob);
  });
}
