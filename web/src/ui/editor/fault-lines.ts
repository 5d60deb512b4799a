// The API names a fault by its line, as `manifest, line 7`, or by its field, as `manifest[Pod/shop/web].spec.containers[0]`.
import { yamlLanguage } from '@codemirror/lang-yaml';
import type { Text } from '@codemirror/state';

type SyntaxNode = ReturnType<typeof yamlLanguage.parser.parse>['topNode'];

const BY_LINE = /, line (\d+)/;
const BY_FIELD = /manifest\[([^\]]+)\](.*)$/;
const STEP = /\.([\w-]+)|\[([^\]]+)\]/g;

const COLLECTIONS = new Set(['Document', 'BlockMapping', 'FlowMapping', 'BlockSequence', 'FlowSequence']);
/** What stands around a value. */
const WRAPPERS = new Set(['Item', 'Anchored', 'Tagged']);

/** An object's field, or a list's item. */
interface Entry {
  from: number;
  value: SyntaxNode | null;
}

/** Finds the lines that faults are about. YAML's parser reads JSON too. */
export class FaultLines {
  private objects: Map<string, SyntaxNode> | undefined;

  constructor(private readonly text: Text) {}

  /** For a field that the text lacks, the line of the nearest one around it. */
  of(path: string): number | undefined {
    const [, line] = BY_LINE.exec(path) ?? [];
    if (line !== undefined) return Math.min(Number(line), this.text.lines);
    const [, title = '', steps = ''] = BY_FIELD.exec(path) ?? [];
    if (title === '') return undefined;
    this.objects ??= new Map(this.objectsIn(yamlLanguage.parser.parse(this.text.toString()).topNode));
    const object = this.objects.get(title);
    if (object === undefined) return undefined;
    let reached: Entry = { from: object.from, value: object };
    for (const [, field, other] of steps.matchAll(STEP)) {
      const next = this.entryOf(reached.value, field ?? other ?? '');
      if (next === undefined) break;
      reached = next;
    }
    return this.text.lineAt(reached.from).number;
  }

  private *objectsIn(node: SyntaxNode): Generator<[title: string, object: SyntaxNode]> {
    const metadata = this.entryOf(node, 'metadata')?.value ?? null;
    const names = [this.entryOf(node, 'kind'), this.entryOf(metadata, 'namespace'), this.entryOf(metadata, 'name')];
    const title = names.flatMap((entry) => this.scalarOf(entry?.value ?? null) ?? []).join('/');
    if (title !== '') yield [title, node];
    const items = this.entryOf(node, 'items')?.value;
    for (const child of items ? [items] : title === '' ? childrenOf(node) : []) {
      const inner = unwrapped(child);
      if (inner && COLLECTIONS.has(inner.name)) yield* this.objectsIn(inner);
    }
  }

  private entryOf(collection: SyntaxNode | null, step: string): Entry | undefined {
    const item = collection?.getChildren('Item')[Number(step)];
    if (item) return { from: item.from, value: unwrapped(item) };
    // Of two equal keys, the last one counts.
    const pair = collection?.getChildren('Pair').findLast((each) => this.scalarOf(each.getChild('Key')) === step);
    return pair && { from: pair.from, value: unwrapped(childrenOf(pair).at(-1) ?? null) };
  }

  private scalarOf(node: SyntaxNode | null): string | undefined {
    return node ? this.text.sliceString(node.from, node.to).replace(/^(["'])(.*)\1$/, '$2') : undefined;
  }
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (child.name !== 'Comment') children.push(child);
  return children;
}

function unwrapped(node: SyntaxNode | null): SyntaxNode | null {
  return node && WRAPPERS.has(node.name) ? unwrapped(childrenOf(node).at(-1) ?? null) : node;
}
