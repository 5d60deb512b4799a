import type { Warning } from '../../engine/contract/common.js';
import { InputError } from '../../engine/base/input-error.js';
import type { IngestLimits } from '../limits.js';
import { countLines } from '../text/text-window.js';
import { endOfJsonValue, explainEndless, INCOMPLETE, looksLikeJson, parseJson, truncated } from './json-value.js';
import type { ParseContext } from './source.js';
import { refuseTable, REMARK } from './stray-lines.js';
import { aliasesTooLarge, parseYaml } from './yaml-value.js';

const DOCUMENT_MARKER = /^\uFEFF?(?:---|\.\.\.)(?=\s|$)|^%YAML .*/gm;
const REMARK_LINES = new RegExp(`${REMARK.source}.*`, 'gm');
const NOT_BLANK = /\S/g;
/** A template action where YAML expects a key or a value; inside quotes or a longer text it is legal. */
const TEMPLATE_ACTION = /(?:^[ \t]*|[:-][ \t]+)\{\{/m;

export interface ManifestDocument {
  readonly value: unknown;
  place(): string;
}

/** Parses the JSON and YAML documents of a manifest. Empty ones are left out. */
export class ManifestDocuments {
  readonly warnings: Warning[] = [];
  private readonly text: string;
  private aliasNodes = 0;
  private counted = { offset: 0, line: 1 };

  constructor(
    text: string,
    private readonly path: string,
    private readonly limits: IngestLimits,
  ) {
    this.text = text
      .replace(/\r\n?/g, '\n')
      .replace(/^\uFEFF/gm, '')
      .replace(REMARK_LINES, '');
  }

  *[Symbol.iterator](): Generator<ManifestDocument> {
    let start = 0;
    for (const marker of this.text.matchAll(DOCUMENT_MARKER)) {
      yield* this.between(start, marker.index);
      start = marker.index + marker[0].length;
    }
    yield* this.between(start, this.text.length);
  }

  private *between(start: number, end: number): Generator<ManifestDocument> {
    const text = this.text.slice(start, end);
    if (text.trim() === '') return;
    const context = this.contextAt(start);
    try {
      if (looksLikeJson(text)) yield* this.json(text, start);
      else yield* this.yaml(text, context);
    } catch (error) {
      const action = error instanceof InputError && error.code.startsWith('INVALID_') && TEMPLATE_ACTION.exec(text);
      throw action ? unrenderedTemplate(context.place(action.index)) : error;
    }
  }

  private *json(text: string, start: number): Generator<ManifestDocument> {
    for (let at = nextCharacter(text, 0); at < text.length;) {
      const context = this.contextAt(start + at);
      const end = endOfJsonValue(text, at, context);
      if (end === INCOMPLETE) throw explainEndless(text.slice(at), context, truncated(context.place(text.length - at)));
      yield { value: parseJson(text.slice(at, end), context), place: () => context.place(0) };
      at = nextCharacter(text, end);
    }
  }

  private *yaml(text: string, context: ParseContext): Generator<ManifestDocument> {
    const place = (): string => context.place(Math.max(0, text.search(/^[ \t]*[^\s#]/m)));
    refuseTable(text.trimStart(), place);
    const onDuplicateKey = (duplicate: string): void => {
      const [, second] = text.matchAll(/^kind:/gm);
      if (second !== undefined) {
        throw InputError.at(
          'INVALID_YAML',
          context.place(second.index),
          'Two objects need a line with --- between them',
        );
      }
      const message = `${duplicate}: a key stands twice in one mapping. Its last value was taken, as kubectl does.`;
      this.warnings.push({ code: 'DUPLICATE_KEY', severity: 'WARNING', subject: null, message });
    };
    const { value, aliasNodes } = parseYaml(text, { ...context, onDuplicateKey });
    this.aliasNodes += aliasNodes;
    if (this.aliasNodes > this.limits.maxAliasNodes) throw aliasesTooLarge(place(), context);
    if (value !== undefined && value !== null) yield { value, place };
  }

  private contextAt(start: number): ParseContext {
    return { limits: this.limits, place: (offset) => `${this.path}, line ${this.lineAt(start + offset)}` };
  }

  /** Counts on from the last place that was named, so that a warning for every document stays linear. */
  private lineAt(offset: number): number {
    const from = offset >= this.counted.offset ? this.counted : { offset: 0, line: 1 };
    this.counted = { offset, line: from.line + countLines(this.text.slice(from.offset, offset), Infinity) };
    return this.counted.line;
  }
}

function nextCharacter(text: string, from: number): number {
  NOT_BLANK.lastIndex = from;
  return NOT_BLANK.test(text) ? NOT_BLANK.lastIndex - 1 : text.length;
}

function unrenderedTemplate(place: string): InputError {
  const message = 'This is a template with {{ }} still in it. Render it first, for example with helm template';
  return InputError.at('UNRENDERED_TEMPLATE', place, message);
}
