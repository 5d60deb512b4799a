import { InputError } from '../../engine/base/input-error.js';
import { objectTooLarge, type IngestLimits } from '../limits.js';
import type { TextWindow } from '../text/text-window.js';
import { isFields, isList, type Fields } from '../values.js';
import { isEmptyList } from './json-splitter.js';
import { truncated } from './json-value.js';
import type { DumpSink, ParseContext } from './source.js';
import { KUBECTL_ERROR, REMARK } from './stray-lines.js';
import { YamlItems } from './yaml-items.js';
import { YamlStencils } from './yaml-stencils.js';

const LOOKAHEAD = 256;
const TOP_KEY = /^["']?([A-Za-z][\w.-]*)["']?[ \t]*:(?:\s|$)/;
const BLOCK_ITEMS = /^["']?items["']?:[ \t]*(?:#[^\n]*)?\r?\n/;
const ENTRY = /^( *)-(?:\s|$)/;
const BLANK_OR_COMMENT = /^[ \t]*(?:#|\r?\n)/;
/** The first line of the next top-level field or document. A list's dashes may stand at the margin too. */
const NEXT_FIELD = /\n(?:[^\s#-]|\uFEFF|-\S)/g;
const NEXT_DOCUMENT = /\n(?:---|\.\.\.)\s/g;

/** Reads YAML documents from a stream by their indentation, handing over each entry of `items` alone. */
export class YamlSplitter {
  private readonly context: ParseContext;
  private readonly stencils: YamlStencils;

  constructor(
    private readonly window: TextWindow,
    private readonly sink: DumpSink,
    private readonly limits: IngestLimits,
  ) {
    this.context = { limits, place: (offset) => window.place(offset) };
    this.stencils = new YamlStencils(this.context);
  }

  async readDocument(): Promise<void> {
    const start = await this.window.peek(LOOKAHEAD);
    if (TOP_KEY.test(start)) return this.readFields();
    if (ENTRY.test(start)) {
      await this.readItems({});
      return this.sink.endList({});
    }
    const text = await this.textUpTo(NEXT_DOCUMENT);
    const value = this.stencils.parse(text);
    if (typeof value !== 'object') throw notADump(this.window.place());
    await this.handOver(value, false);
    this.window.at += text.length;
  }

  /** Reads top-level fields until one repeats: `kubectl get -o yaml >> file` writes nothing between its lists. */
  private async readFields(): Promise<void> {
    const { window } = this;
    const keys = new Set<string>();
    const fields: Fields = {};
    let hasItems = false;
    // The fields between lists are parsed together, since one may refer to an anchor in another.
    let pending = 0;
    const parsePending = (): void => {
      Object.assign(fields, this.stencils.parse(window.text.slice(window.at, window.at + pending)));
      window.at += pending;
      pending = 0;
    };
    for (;;) {
      const line = (await window.peek(pending + LOOKAHEAD)).slice(pending);
      const key = REMARK.test(line) || KUBECTL_ERROR.test(line) ? undefined : TOP_KEY.exec(line)?.[1];
      if (key === undefined || keys.has(key)) break;
      keys.add(key);
      if (BLOCK_ITEMS.test(line) && (await this.hasEntries(pending))) {
        parsePending();
        await window.skipPast('\n');
        await this.readItems(fields);
        hasItems = true;
      } else {
        pending = (await this.textUpTo(NEXT_FIELD, pending)).length;
      }
    }
    parsePending();
    await this.handOver(fields, hasItems);
  }

  private async hasEntries(offset: number): Promise<boolean> {
    const [, ...lines] = (await this.window.peek(offset + 16 * LOOKAHEAD)).slice(offset).split('\n');
    return ENTRY.test(lines.find((line) => !BLANK_OR_COMMENT.test(`${line}\n`)) ?? '');
  }

  private async readItems(list: Fields): Promise<void> {
    const { window } = this;
    while (BLANK_OR_COMMENT.test(await window.peek(LOOKAHEAD))) await window.skipPast('\n');
    const indentation = ENTRY.exec(await window.peek(LOOKAHEAD))?.[1] ?? '';
    const nextEntry = new RegExp(`\\n {0,${indentation.length}}(?:[^\\s#]|\\uFEFF)`, 'g');
    const items = new YamlItems(this.context, this.stencils);
    while (ENTRY.exec(await window.peek(LOOKAHEAD))?.[1] === indentation) {
      const text = await this.textUpTo(nextEntry);
      // kubectl prints `kind` after the items, so a list that ends without it has lost its tail.
      const isCutOff = text.length === window.remaining && 'apiVersion' in list && !('kind' in list);
      if (isCutOff) throw truncated(window.place(text.length));
      this.sink.item(items.parse(text.endsWith('\n') ? text : `${text}\n`), list);
      window.at += text.length;
    }
    const rest = await window.peek(LOOKAHEAD);
    if (/^ +\S/.test(rest))
      throw InputError.at('INVALID_YAML', window.place(), 'This line is not indented like its list');
  }

  private async handOver(document: unknown, hadItems: boolean): Promise<void> {
    if (document === null) return;
    const list = isFields(document) ? document : {};
    const items = isList(document) ? document : list.items;
    if (isList(items)) for (const item of items) this.sink.item(item, list);
    if (hadItems || isList(items) || isEmptyList(list)) await this.sink.endList(list);
    else this.sink.object(document);
  }

  /** The text ahead, up to the line that `boundary` finds after `offset`, or to the end. It stays unread. */
  private async textUpTo(boundary: RegExp, offset = 0): Promise<string> {
    const { window, limits } = this;
    for (;;) {
      boundary.lastIndex = window.at + offset;
      const found = boundary.exec(window.text);
      const text = window.text.slice(window.at, found === null ? undefined : found.index + 1);
      if (text.length > limits.maxObjectBytes) throw objectTooLarge(window.place(), limits);
      if (found !== null || !(await window.grow())) return text;
    }
  }
}

function notADump(place: string): InputError {
  return InputError.at('NOT_KUBERNETES', place, 'Expected the JSON or YAML that kubectl get prints');
}
