import { bytes } from '../../lib/format.js';

/** As much as the server takes for a manifest. A dump that is dropped here by mistake would freeze the tab. */
const MOST_BYTES = 16 * 1024 * 1024;

/** Only a byte order mark outranks UTF-8, as on the server. PowerShell writes one. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

async function textOf(file: File): Promise<string> {
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, give the files in it.`);
  });
  const text = new TextDecoder(encodingOf(new Uint8Array(content))).decode(content);
  if (text.includes('\0')) throw new Error(`${file.name} is not text. Give a file in YAML or JSON.`);
  if (text.trim() === '') throw new Error(`${file.name} is empty.`);
  return text.replace(/\r\n?/g, '\n');
}

/** Several files become the documents of one text. */
export async function readFiles(files: readonly File[]): Promise<string> {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size > MOST_BYTES) throw new Error(`That is ${bytes(size)}, and the editor takes ${bytes(MOST_BYTES)} at most.`);
  return (await Promise.all(files.map(textOf))).join('\n---\n');
}
