import { randomBytes } from 'node:crypto';
import { InputError } from '../engine/base/input-error.js';
import { KINDS, type Kind, type KubeObject } from '../engine/kubernetes/index.js';
import { SAMPLED_BY } from '../engine/kubernetes/labels.js';
import type { BundleFile } from './bundles/layouts.js';
import { isExportHeader, readExportHeader, type ExportHeader } from './export.js';
import { Census } from './census.js';
import { lastHeartbeatOf } from './heartbeats.js';
import { faultOfKindName, isCustomResource, keptByName, keptKind, stableApiVersion } from './kind-names.js';
import type { IngestLimits } from './limits.js';
import { refuseImpossibleNames } from './possible-names.js';
import type { ReadingOptions } from './reduce/reading.js';
import { reduce, titleOf } from './reduce/reduce.js';
import type { DumpSink } from './syntax/source.js';
import { countNodes } from './syntax/yaml-value.js';
import { evidentKind, UntypedItems } from './untyped-items.js';
import { isFields, textAt, type Fields } from './values.js';

export interface ObjectOutput {
  add(object: KubeObject): void;
  /** Waits for the objects so far to be taken, so that they do not pile up. */
  drain(): Promise<void>;
}

/** Turns the values of a split dump into reduced objects, each once. */
export class DumpCollector implements DumpSink {
  readonly census: Census;
  header: ExportHeader | null = null;
  /** Where kubectl first reported a failure. */
  kubectlErrorPlace: string | null = null;
  fileHasObjects = false;
  /** In milliseconds since the epoch; 0 while none is seen. */
  lastHeartbeat = 0;
  /** Names where the file is being read. */
  place = (): string => '';
  private inBundle: BundleFile | undefined;
  private options: ReadingOptions;
  private objectCount = 0;
  private hasLiveObject = false;
  private untyped = new UntypedItems();

  constructor(
    private readonly output: ObjectOutput,
    private readonly limits: IngestLimits,
  ) {
    this.census = new Census(limits);
    const salt = randomBytes(16).toString('base64url');
    this.options = { strict: false, keepsLaterFields: true, salt, limits, lastRead: new Map() };
  }

  get salt(): string {
    return this.options.salt;
  }

  /** Whether it has objects, and none of them has been through an API server. */
  get isManifest(): boolean {
    return this.objectCount > 0 && !this.hasLiveObject;
  }

  startFile(inBundle: BundleFile | undefined): void {
    this.inBundle = inBundle;
    this.untyped = new UntypedItems();
    this.fileHasObjects = false;
  }

  item(value: unknown, list: Fields): void {
    const item = this.expectFields(value);
    if (textAt(item, 'kind') !== undefined || itemKindOf(list) !== undefined) {
      this.accept(item, list);
    } else {
      countNodes(item, Infinity, { limits: this.limits, place: this.place });
      this.untyped.hold(item);
    }
  }

  async endList(list: Fields): Promise<void> {
    const kind = keptKind(itemKindOf(list) ?? '', textAt(list, 'apiVersion')) ?? this.inBundle?.kind;
    if (kind !== undefined) this.census.markListed(kind);
    for (const batch of this.untyped.release()) {
      for (const item of batch) this.accept(item, list);
      await this.output.drain();
    }
  }

  object(value: unknown): void {
    this.accept(this.expectFields(value), {});
  }

  kubectlError(place: () => string): void {
    this.kubectlErrorPlace ??= place();
  }

  private accept(raw: Fields, list: Fields): void {
    if (isExportHeader(raw)) {
      this.takeHeader(readExportHeader(raw));
      return;
    }
    this.objectCount++;
    this.hasLiveObject ||= isLive(raw);
    const listedKind = itemKindOf(list);
    const kindName = textAt(raw, 'kind') ?? listedKind ?? this.kindByPath(raw) ?? evidentKind(raw);
    if (kindName === undefined) throw this.missingKind(raw);
    this.lastHeartbeat = Math.max(this.lastHeartbeat, lastHeartbeatOf(kindName, raw));
    const apiVersion = textAt(raw, 'apiVersion') ?? (kindName === listedKind ? textAt(list, 'apiVersion') : undefined);
    const kind = keptKind(kindName, apiVersion) ?? keptByName(kindName, textAt(raw, 'metadata', 'name'));
    if (kind !== undefined) this.keep(kind, apiVersion ?? stableApiVersion(kind), raw);
    else if (!isCustomResource(apiVersion ?? '')) this.acceptOther(kindName, raw);
  }

  private kindByPath({ metadata }: Fields): Kind | undefined {
    return isFields(metadata) ? this.inBundle?.kind : undefined;
  }

  private keep(kind: Kind, apiVersion: string, raw: Fields): void {
    this.fileHasObjects = true;
    raw.kind = kind;
    raw.apiVersion = apiVersion;
    const { metadata } = raw;
    if (KINDS[kind].namespaced && isFields(metadata) && (metadata.namespace ?? '') === '')
      metadata.namespace = 'default';
    const sampledBy = this.inBundle?.sampledBy;
    if (kind === 'Node' && sampledBy !== undefined && isFields(metadata)) {
      metadata.annotations = { ...(isFields(metadata.annotations) && metadata.annotations), [SAMPLED_BY]: sampledBy };
    }
    const place = (): string =>
      textAt(metadata, 'name') === undefined
        ? `object ${this.objectCount} of the dump, ${kind}`
        : `dump[${titleOf(raw)}]`;
    const { object } = reduce(kind, raw, this.options, place);
    // An export holds what was once stored, which must always open again.
    if (this.header === null) refuseImpossibleNames(object, place);
    if (this.census.add(object, textAt(metadata, 'resourceVersion') ?? '')) this.output.add(object);
  }

  /** Of all other built-in kinds only two matter: a list inside a list, as `jq -s` makes, and the API server's refusal. */
  private acceptOther(kind: string, raw: Fields): void {
    const fault = faultOfKindName(kind);
    if (fault !== undefined) throw InputError.at('UNKNOWN_KIND', `dump[${titleOf(raw)}].kind`, fault);
    if (kind === 'Status' && raw.status === 'Failure') this.kubectlError(this.place);
    if (kind === 'Table') {
      throw InputError.at('TABLE_OUTPUT', this.place(), 'This is a table, not the objects. Use kubectl get -o json');
    }
    if (!kind.endsWith('List') || !Array.isArray(raw.items)) return;
    countNodes(raw, Infinity, { limits: this.limits, place: this.place });
    const itemKind = keptKind(itemKindOf(raw) ?? '', textAt(raw, 'apiVersion'));
    if (itemKind !== undefined) this.census.markListed(itemKind);
    for (const item of raw.items) this.accept(this.expectFields(item), raw);
  }

  private takeHeader(header: ExportHeader): void {
    if ((this.objectCount > 0 || this.header !== null) && header.salt !== this.salt) {
      const message = 'An export must come first in its upload, and cannot be joined with another export';
      throw InputError.at('INVALID_EXPORT', this.place(), message);
    }
    this.header = header;
    this.options = { ...this.options, salt: header.salt };
    for (const kind of header.kinds) this.census.markListed(kind);
  }

  private expectFields(value: unknown): Fields {
    if (isFields(value)) return value;
    throw InputError.at('NOT_KUBERNETES', this.place(), 'Expected a Kubernetes object, as kubectl get -o json prints');
  }

  private missingKind(raw: Fields): InputError {
    if ('Items' in raw || 'Spec' in raw) {
      const message =
        "This is Go's internal shape, as kubectl v1.8's cluster-info dump wrote it. Use kubectl get -o json";
      return InputError.at('INTERNAL_SHAPE', this.place(), message);
    }
    if (!isFields(raw.metadata)) {
      return InputError.at(
        'NOT_KUBERNETES',
        this.place(),
        'What ends here has no kind or metadata, so it is not from kubectl get',
      );
    }
    const message = `Neither the object "${titleOf(raw)}" nor its list has a kind. Use kubectl get -o json`;
    return InputError.at('MISSING_KIND', this.place(), message);
  }
}

function isLive(raw: Fields): boolean {
  return (
    (textAt(raw, 'metadata', 'uid') ?? textAt(raw, 'metadata', 'resourceVersion') ?? textAt(raw, 'status', 'phase')) !==
    undefined
  );
}

/** `Pod` for a PodList. A plain List says nothing of its items. */
function itemKindOf(list: Fields): string | undefined {
  const { kind } = list;
  return typeof kind === 'string' && kind !== 'List' && kind.endsWith('List')
    ? kind.slice(0, -'List'.length)
    : undefined;
}
