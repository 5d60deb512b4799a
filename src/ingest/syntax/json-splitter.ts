import { objectTooLarge, type IngestLimits } from '../limits.js';
import type { TextWindow } from '../text/text-window.js';
import { textAt, type Fields } from '../values.js';
import { endOfJsonValue, explainEndless, INCOMPLETE, invalidJson, parseJson, truncated } from './json-value.js';
import type { DumpSink, ParseContext } from './source.js';

/** Reads JSON documents from a stream, handing over each element of `items` alone. */
export class JsonSplitter {
  private readonly context: ParseContext;
  private indentationIsReliable = true;

  constructor(
    private readonly window: TextWindow,
    private readonly sink: DumpSink,
    private readonly limits: IngestLimits,
  ) {
    this.context = { limits, place: (offset) => window.place(offset) };
  }

  async readDocument(): Promise<void> {
    const { window, sink } = this;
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

  private async readItems(list: Fields): Promise<void> {
    const { window } = this;
    const indentation = /^\[\r?(\n[ \t]*)\{\r?\n/.exec(await window.peek(80))?.[1];
    const closer = indentation === undefined ? undefined : new RegExp(`${indentation}\\}`, 'g');
    for (let more = await this.open(']'); more; more = await this.advance(']')) {
      await window.skipBlanks();
      const indented = closer !== undefined && this.indentationIsReliable ? await this.takeIndented(closer) : undefined;
      this.sink.item(indented ?? this.take(await this.nextValue()), list);
    }
  }

  /**
   * In indented JSON an item ends at the first brace on its own level, which a native search finds far sooner than a
   * scan. The guess is safe: no other prefix of the text parses as an object.
   */
  private async takeIndented(closer: RegExp): Promise<unknown> {
    const { window, limits } = this;
    do {
      closer.lastIndex = window.at;
      if (!closer.test(window.text)) continue;
      if (closer.lastIndex - window.at > limits.maxObjectBytes) break;
      try {
        const item: unknown = JSON.parse(window.text.slice(window.at, closer.lastIndex));
        window.at = closer.lastIndex;
        return item;
      } catch {
        break;
      }
    } while (window.remaining <= limits.maxObjectBytes && (await window.grow()));
    this.indentationIsReliable = false;
    return undefined;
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

/** Go clients print an empty list's items as null, and some tools leave them out. */
export function isEmptyList(fields: Fields): boolean {
  if (fields.items !== undefined) return fields.items === null;
  return textAt(fields, 'kind')?.endsWith('List') === true && textAt(fields, 'metadata', 'name') === undefined;
}
