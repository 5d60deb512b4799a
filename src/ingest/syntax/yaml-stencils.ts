import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { InputError } from '../../engine/base/input-error.js';
import type { ParseContext } from './source.js';
import { detach, parseYaml, plainScalar } from './yaml-value.js';

/** A value that ends its line and means the same wherever it stands: one word, or quoted ASCII without escapes. */
const SCALAR = /(?<=[:-] )([\w/](?:[\w./:@=+-]*[\w./=+-])?|"[ !#-)+-[\]-~]*"|'[ -&()+-~]*')(?=\r?\n)/;
const MOST_CHARACTERS = 8_000_000;

/** No dump has this word. */
const MARK = `slot${randomBytes(8).toString('hex')}x`;
const MARKED_VALUE = new RegExp(`"${MARK}(\\d+)"(?!:)`);

/** The JSON of all texts that differ only in some scalars. A text is given as its parts, of which every other is one. */
class Stencil {
  /** Like the parts of a text: JSON that stays, and between it the JSON of the last text's scalars. */
  private readonly json: string[];
  private readonly slots: { readonly part: number; readonly at: number; last: string }[] = [];
  /** What only looked like a value, as in a comment or a longer string. It must stay as it is. */
  private readonly fixed = new Map<number, string>();

  /** Puts a mark in place of each scalar, and sees where the parser puts it. */
  constructor(parts: readonly string[], context: ParseContext) {
    let fixedBefore;
    do {
      fixedBefore = this.fixed.size;
      const marked = parts.map((part, index) => (index % 2 === 0 || this.fixed.has(index) ? part : `${MARK}${index}`));
      this.json = JSON.stringify(parseYaml(marked.join(''), context).value ?? null).split(MARKED_VALUE);
      const found = new Set(this.json.filter((_, at) => at % 2 === 1).map(Number));
      parts.forEach((part, index) => index % 2 === 1 && !found.has(index) && this.fixed.set(index, part));
    } while (this.fixed.size > fixedBefore);
    for (let at = 1; at < this.json.length; at += 2) this.slots.push({ part: Number(this.json[at]), at, last: '' });
  }

  suits(parts: readonly string[]): boolean {
    for (const [index, part] of this.fixed) if (parts[index] !== part) return false;
    return true;
  }

  fill(parts: readonly string[]): unknown {
    for (const slot of this.slots) {
      const scalar = parts[slot.part] ?? '';
      if (scalar === slot.last) continue;
      slot.last = scalar;
      this.json[slot.at] = JSON.stringify(/^["']/.test(scalar) ? scalar.slice(1, -1) : plainScalar(scalar));
    }
    return JSON.parse(this.json.join(''));
  }
}

/**
 * Parses YAML, but only once for all texts with the same layout. `name: a` and `name: b` both have the stencil
 * `{"name":…}`, and filling that in is ten times as quick as the parser.
 */
export class YamlStencils {
  private readonly byLayout = new LRUCache<string, Stencil>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (_, layout) => layout.length + 1,
  });

  constructor(private readonly context: ParseContext) {}

  parse(text: string): unknown {
    // How far an alias may expand depends on the scalars' lengths.
    const value = text.includes('*') ? undefined : this.parseByStencil(text);
    return value ?? detach(parseYaml(text, this.context).value);
  }

  private parseByStencil(text: string): unknown {
    // A stencil keeps parts, and a part of the original would keep its whole stretch of the dump in memory.
    const parts = structuredClone(text).split(SCALAR);
    const layout = parts.filter((_, index) => index % 2 === 0).join('x');
    const known = this.byLayout.get(layout);
    if (known?.suits(parts)) return known.fill(parts);
    try {
      const stencil = new Stencil(parts, this.context);
      this.byLayout.set(layout, stencil);
      return stencil.fill(parts);
    } catch (error) {
      // Only the text itself can show the place of its fault.
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}
