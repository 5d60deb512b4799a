/** A proxy or a sign-in page may answer in a server's place, with anything but JSON. */
export function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
