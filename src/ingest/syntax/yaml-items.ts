import { EVENT_ID, parseEvents, YAMLException } from 'js-yaml';
import { isList } from '../values.js';
import type { ParseContext } from './source.js';
import type { YamlStencils } from './yaml-stencils.js';
import { aliasesTooLarge, detach, explainYamlError, parseYaml } from './yaml-value.js';

const MAY_HAVE_ANCHORS = /[:,[{-]\s+[&*][\w-]/;

/** Parses the entries of one YAML list one at a time, carrying anchors from each to those after it. */
export class YamlItems {
  /** Each anchor's value, as JSON. */
  private readonly anchors = new Map<string, string>();
  private anchoredSize = 0;

  constructor(
    private readonly context: ParseContext,
    private readonly stencils: YamlStencils,
  ) {}

  /** `text` is one entry, with the indentation and the dash that start it. */
  parse(text: string): unknown {
    if ((text.includes('&') || text.includes('*')) && MAY_HAVE_ANCHORS.test(text)) return this.parseWithAnchors(text);
    const entries = this.stencils.parse(text);
    return isList(entries) ? entries[0] : null;
  }

  private parseWithAnchors(text: string): unknown {
    const { defined, used } = this.anchorsIn(text);
    const dash = text.slice(0, text.indexOf('-') + 1);
    const known = used.filter((name) => this.anchors.has(name));
    const before = known.map((name) => `${dash} &${name} ${this.anchors.get(name) ?? ''}\n`).join('');
    const after = defined.map((name) => `${dash} *${name}\n`).join('');
    const { value } = parseYaml(before + text + after, {
      limits: this.context.limits,
      place: (offset) => this.context.place(Math.max(0, offset - before.length)),
    });
    const [item, ...anchored] = isList(value) ? value.slice(known.length) : [];
    defined.forEach((name, index) => {
      this.remember(name, JSON.stringify(anchored[index] ?? null));
    });
    return detach(item);
  }

  private remember(name: string, json: string): void {
    this.anchoredSize += name.length + json.length;
    if (this.anchoredSize > this.context.limits.maxObjectBytes) {
      throw aliasesTooLarge(this.context.place(0), this.context);
    }
    this.anchors.set(detach(name), json);
  }

  private anchorsIn(text: string): { defined: string[]; used: string[] } {
    const defined = new Set<string>();
    const used = new Set<string>();
    try {
      for (const event of parseEvents(text, { maxDepth: this.context.limits.maxDepth })) {
        if (!('anchorStart' in event) || event.anchorStart < 0) continue;
        (event.type === EVENT_ID.ALIAS ? used : defined).add(text.slice(event.anchorStart, event.anchorEnd));
      }
    } catch (error) {
      throw error instanceof YAMLException ? explainYamlError(error, this.context) : error;
    }
    return { defined: [...defined], used: [...used] };
  }
}
