import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { InputError } from '../engine/base/input-error.js';
import type { Kind } from '../engine/kubernetes/index.js';
import { kindNamed } from './kind-names.js';
import { MIB } from './limits.js';
import { isList, textAt, valueAt, type Fields } from './values.js';

const MOST_HELD_BYTES = 256 * MIB;

/** Holds, compressed, the items that name no kind while their list's own is still to come. */
export class UntypedItems {
  private batches: Buffer[] = [];
  private heldBytes = 0;
  private open: string[] = [];
  private openSize = 0;

  hold(item: Fields): void {
    const text = JSON.stringify(item);
    this.open.push(text);
    this.openSize += text.length;
    if (this.openSize >= MIB) this.closeBatch();
  }

  /** Gives back all that is held, a batch at a time. */
  *release(): Generator<Fields[]> {
    if (this.open.length > 0) this.closeBatch();
    const { batches } = this;
    this.batches = [];
    this.heldBytes = 0;
    for (const batch of batches) yield JSON.parse(inflateRawSync(batch).toString()) as Fields[];
  }

  private closeBatch(): void {
    const batch = deflateRawSync(`[${this.open.join()}]`, { level: 1 });
    this.batches.push(batch);
    this.heldBytes += batch.length;
    this.open = [];
    this.openSize = 0;
    if (this.heldBytes > MOST_HELD_BYTES) {
      const message = "Too many items name no kind. Put the list's kind before its items, or use kubectl get -o json";
      throw InputError.at('DUMP_TOO_LARGE', '', message);
    }
  }
}

/** The kind of an object that nothing names, where its fields leave no doubt. */
export function evidentKind(item: Fields): Kind | undefined {
  if (isList(valueAt(item, 'spec', 'containers'))) return 'Pod';
  if (valueAt(item, 'status', 'nodeInfo') !== undefined || valueAt(item, 'status', 'allocatable') !== undefined) {
    return 'Node';
  }
  const link = textAt(item, 'metadata', 'selfLink') ?? '';
  const [, group, plural] = /^\/(?:api|apis\/([^/]+))\/[^/]+\/(?:namespaces\/[^/]+\/)?([^/]+)\/[^/]+$/.exec(link) ?? [];
  return plural === undefined ? undefined : kindNamed(`${plural}.${group ?? ''}`);
}
