import { randomUUID } from 'node:crypto';

/** The value of a JSON field that goes into the reply as it is, and so is never parsed. */
export class RawJson {
  constructor(readonly text: string) {}
}

/** JSON.stringify for a reply that may hold RawJson. */
export function stringifyReply(reply: unknown): string {
  const mark = randomUUID();
  const texts: string[] = [];
  const json = JSON.stringify(reply, (_, value: unknown) => {
    if (!(value instanceof RawJson)) return value;
    texts.push(value.text);
    return mark;
  });
  return `${json.split(`"${mark}"`).reduce((whole, piece, index) => whole + (texts[index - 1] ?? '') + piece)}\n`;
}
