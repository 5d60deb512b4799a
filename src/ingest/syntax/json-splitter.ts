import { objectTooLarge, type IngestLimits } from '../limits.js';
import type { TextWindow } from '../text/text-window.js';
import { isDeeperThan, isFields, textAt, type Fields } from '../values.js';
import { endOfJsonValue, explainEndless, INCOMPLETE, invalidJson, parseJson, truncated } from './json-value.js';
import type { DumpSink, ParseContext } from './source.js';

const BATCH_SIZE = 60_000;
const OBJECT_OPENING = /^\{\s{0,20}"/;

/** Reads JSON documents from a stream, handing over each element of `items` alone. */
export class JsonSplitter {
  private readonly context: ParseContext;
  /** The position up to which items are scanned one by one, since a guess there was wrong. */
  private scanUntil = 0;

  constructor(
    private readonly window: TextWindow,
    private readonly sink: DumpSink,
    private readonly limits: IngestLimits,
  ) {
    this.context = { limits, place: (offset) => window.place(offset) };
  }

  async readDocument(): Promise<void> {
    const { window, sink } = this;
    if (this.readWholeObjects()) return;
    const fields = Object.create(null) as Fields;
    if ((await window.skipBlanks()) === '[') {
      await this.readItems(fields);
      return sink.endList(fields);
    }
    let size = 0;
    let hasItems = false;
    for (let more = await this.open('}'); more; more = await this.advance('}')) {
      const keyText = await this.nextValue();
      const key = this.take(keyText);
      if (typeof key !== 'string') throw invalidJson(window.place(), 'a field name');
      await this.expect(':');
      if (key === 'items' && (await window.skipBlanks()) === '[') {
        hasItems = true;
        await this.readItems(fields);
        continue;
      }
      const text = await this.nextValue();
      size += keyText.length + text.length;
      if (size > this.limits.maxObjectBytes) throw objectTooLarge(window.place(), this.limits);
      fields[key] = this.take(text);
    }
    if (hasItems || isEmptyList(fields)) await sink.endList(fields);
    else sink.object(fields);
  }

  /**
   * An object that is no list mostly ends with its line, or if it is indented, at the next brace in the margin. So it
   * can be parsed without a scan. The guess is safe, as text that ends anywhere else does not parse.
   */
  private readWholeObjects(): boolean {
    const { window, limits } = this;
    const start = window.at;
    for (;;) {
      const ahead = this.batchAhead();
      const opening = OBJECT_OPENING.exec(ahead)?.[0];
      if (opening === undefined) break;
      const text = ahead.slice(0, opening.includes('\n') ? ahead.indexOf('\n}') + 2 : ahead.indexOf('\n') + 1);
      const value = text.length > opening.length ? parsedGuess(text) : undefined;
      if (!isFields(value) || 'items' in value || isEmptyList(value) || isDeeperThan(limits.maxDepth, value)) break;
      // An error names the line on which its object ends.
      const length = text.trimEnd().length;
      window.at += length;
      this.sink.object(value);
      window.at += text.length - length;
    }
    return window.at > start;
  }

  private batchAhead(): string {
    const { text, at } = this.window;
    return text.slice(at, at + Math.min(BATCH_SIZE, this.limits.maxObjectBytes));
  }

  private async readItems(list: Fields): Promise<void> {
    const { window } = this;
    const indentation = /^\[\r?(\n[ \t]*)\{\r?\n/.exec(await window.peek(80))?.[1];
    for (let more = await this.open(']'); more; more = await this.advance(']')) {
      const indented = indentation === undefined ? undefined : await this.takeIndented(`${indentation}}`);
      for (const item of indented ?? [this.take(await this.nextValue())]) this.sink.item(item, list);
    }
  }

  /**
   * In indented JSON an item ends at a brace on its own level, so all items up to the last such brace can be parsed
   * without a scan. The guess is safe: text that ends anywhere but after an item of this list does not parse.
   */
  private async takeIndented(closer: string): Promise<unknown[] | undefined> {
    const { window } = this;
    if (window.position < this.scanUntil) return undefined;
    await window.peek(BATCH_SIZE);
    const ahead = this.batchAhead();
    const found = ahead.lastIndexOf(closer);
    const items =
      found < 0 ? undefined : (parsedGuess(`[${ahead.slice(0, found + closer.length)}]`) as unknown[] | undefined);
    if (items === undefined) this.scanUntil = window.position + ahead.length;
    else window.at += found + closer.length;
    return items;
  }

  /** The text of the value that comes next, which stays unread. */
  private async nextValue(): Promise<string> {
    const { window, limits, context } = this;
    await window.skipBlanks();
    for (;;) {
      const end = endOfJsonValue(window.text, window.at, context);
      const text = window.text.slice(window.at, end === INCOMPLETE ? undefined : end);
      if (text.length > limits.maxObjectBytes) {
        throw explainEndless(text, context, objectTooLarge(window.place(), limits));
      }
      if (end !== INCOMPLETE) return text;
      if (!(await window.grow())) throw explainEndless(text, context, truncated(window.place(text.length)));
    }
  }

  private take(text: string): unknown {
    const value = parseJson(text, this.context);
    this.window.at += text.length;
    return value;
  }

  /** Steps into an object or array. False if it is empty. */
  private async open(closer: string): Promise<boolean> {
    this.window.at++;
    const isEmpty = (await this.window.skipBlanks()) === closer;
    if (isEmpty) this.window.at++;
    return !isEmpty;
  }

  /** Steps over a comma, or out of the object or array. */
  private async advance(closer: string): Promise<boolean> {
    return (await this.expect(',', closer)) === ',';
  }

  private async expect(...allowed: readonly string[]): Promise<string> {
    const found = await this.window.skipBlanks();
    if (found === '') throw truncated(this.window.place());
    if (!allowed.includes(found)) throw invalidJson(this.window.place(), `"${allowed.join('" or "')}"`);
    this.window.at++;
    return found;
  }
}

/** Undefined if the guess was wrong. A scan then finds the true end, or the place of the fault. */
function parsedGuess(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Go clients print an empty list's items as null, and some tools leave them out. */
export function isEmptyList(fields: Fields): boolean {
  if (fields.items !== undefined) return fields.items === null;
  return textAt(fields, 'kind')?.endsWith('List') === true && textAt(fields, 'metadata', 'name') === undefined;
}
