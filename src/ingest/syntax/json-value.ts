import { InputError } from '../../engine/base/input-error.js';
import { nestedTooDeep } from '../limits.js';
import type { ParseContext } from './source.js';

export const INCOMPLETE = -1;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const END_OF_LITERAL = /[\s,\]}]/g;
/** How much text V8 quotes before an unexpected token. */
const QUOTED_BEFORE_TOKEN = 10;

/** Whether text opens as JSON does, rather than as YAML in flow style. */
export function looksLikeJson(text: string): boolean {
  return /^\s*(?:\[\s*)?(?:\{\s*(?:["}]|$)|\]|$)/.test(text);
}

/** Where the JSON value at `start` ends, going by its brackets and quotes alone. */
export function endOfJsonValue(text: string, start: number, context: ParseContext): number {
  const first = text.charCodeAt(start);
  if (first === QUOTE) return endOfString(text, start);
  if (first !== OPEN_BRACE && first !== OPEN_BRACKET) {
    END_OF_LITERAL.lastIndex = start;
    return END_OF_LITERAL.test(text) ? END_OF_LITERAL.lastIndex - 1 : INCOMPLETE;
  }
  const { maxDepth } = context.limits;
  let depth = 0;
  for (let at = start; at < text.length;) {
    const code = text.charCodeAt(at++);
    if (code === QUOTE) {
      at = endOfString(text, at - 1);
      if (at === INCOMPLETE) break;
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      if (++depth > maxDepth) throw nestedTooDeep(context.place(at - start), context.limits);
    } else if ((code === CLOSE_BRACE || code === CLOSE_BRACKET) && --depth === 0) {
      return at;
    }
  }
  return INCOMPLETE;
}

function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) return at + 1;
    if (code === BACKSLASH) at++;
  }
  return INCOMPLETE;
}

export function parseJson(text: string, context: ParseContext): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalidJson(context.place(offsetOf(error, text)));
  }
}

/** Why a value has no end: a slip, such as a lost quote, or else `otherwise`. */
export function explainEndless(text: string, context: ParseContext, otherwise: InputError): InputError {
  try {
    JSON.parse(text);
  } catch (error) {
    const offset = offsetOf(error, text);
    if (offset < text.trimEnd().length) return invalidJson(context.place(offset));
  }
  return otherwise;
}

export function invalidJson(place: string, expected?: string): InputError {
  const detail = expected === undefined ? '' : `: expected ${expected}`;
  return InputError.at('INVALID_JSON', place, `This is not valid JSON${detail}`);
}

export function truncated(place: string): InputError {
  return InputError.at('TRUNCATED', place, 'The text is cut off here, before its end. Write or copy the file again');
}

/** Only the offset is taken from V8's message, as the text that it quotes may be a secret. */
function offsetOf(error: unknown, text: string): number {
  const message = error instanceof Error ? error.message : '';
  if (message.startsWith('Unexpected end')) return text.length;
  const excerpt = /^Unexpected token '.+?', \.\.\."(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message)?.[1];
  if (excerpt !== undefined) return text.indexOf(excerpt) + QUOTED_BEFORE_TOKEN;
  return Number(/ at position (\d+)/.exec(message)?.[1] ?? 0);
}
