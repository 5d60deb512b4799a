import type { Warning } from '../engine/contract/common.js';
import { InputError } from '../engine/base/input-error.js';
import type { CountedObject, Manifest } from '../engine/inputs.js';
import type { Kind, KubeObject } from '../engine/kubernetes/index.js';
import { isCustomResource, keptKind, stableApiVersion } from './kind-names.js';
import { DEFAULT_LIMITS, sizeInWords, type IngestLimits } from './limits.js';
import { faultOfType, holdsPodTemplate, isIdleHook, RETIRED_VERSION } from './manifest-kinds.js';
import type { ReadingOptions } from './reduce/reading.js';
import { reduce, titleOf } from './reduce/reduce.js';
import { ManifestDocuments } from './syntax/manifest-documents.js';
import { isFields, isList, textAt, type Fields } from './values.js';

/** What the API server sets itself, and a manifest made from a live object still has. */
const SERVER_FIELDS = ['uid', 'generation', 'creationTimestamp', 'deletionTimestamp', 'deletionGracePeriodSeconds'];

export interface ManifestOptions {
  /** The salt of the snapshot that the manifest is compared with. */
  readonly salt: string;
  /** Names the manifest in errors. */
  readonly path: string;
  readonly limits?: Partial<IngestLimits>;
}

/** Validates a manifest as the API server would, and reduces its objects as a snapshot's are. */
export function readManifest(text: string, options: ManifestOptions): Manifest {
  const { objects, warnings, hasUnmodelledPods, counted } = new ManifestReader(text, options);
  return { objects, warnings, hasUnmodelledPods, ...(counted.length > 0 && { counted }) };
}

/** Validates a reduced object again after an edit. Its digests stay, and change if it has gained a secret field. */
export function validateObject(object: unknown, path: string): KubeObject {
  const kind = keptKind(textAt(object, 'kind') ?? '', textAt(object, 'apiVersion') ?? '/');
  if (kind === undefined || !isFields(object)) {
    throw InputError.at('INVALID_OBJECT', path, "The object's kind and apiVersion cannot be changed");
  }
  return reduce(kind, object, { strict: true, salt: '', limits: DEFAULT_LIMITS }, () => `${path}[${titleOf(object)}]`)
    .object;
}

function namesOf(raw: Fields): CountedObject['metadata'] {
  return { name: textAt(raw, 'metadata', 'name'), namespace: textAt(raw, 'metadata', 'namespace') };
}

export class ManifestReader implements Manifest {
  readonly objects: KubeObject[] = [];
  readonly warnings: Warning[] = [];
  /** For each custom resource, the least that reads as it does. */
  readonly customResources: Fields[] = [];
  readonly counted: CountedObject[] = [];
  hasUnmodelledPods = false;
  private readonly path: string;
  private readonly options: ReadingOptions;

  constructor(text: string, { salt, path, limits: given }: ManifestOptions) {
    const limits = { ...DEFAULT_LIMITS, ...given };
    this.path = path;
    this.options = { strict: true, salt, limits };
    if (Buffer.byteLength(text) > limits.maxObjectBytes) {
      const message = `The manifest is over the limit of ${sizeInWords(limits.maxObjectBytes)}`;
      throw InputError.at('MANIFEST_TOO_LARGE', path, message);
    }
    const documents = new ManifestDocuments(text, path, limits);
    const parsed = [...documents];
    if (parsed.length === 0) {
      throw InputError.at('EMPTY_MANIFEST', path, 'The manifest is empty. Did the command that wrote it fail?');
    }
    this.warnings.push(...documents.warnings);
    for (const document of parsed) this.add(document.value, () => document.place());
  }

  private add(raw: unknown, line: () => string, list?: Fields): void {
    if (isList(raw)) {
      for (const item of raw) this.add(item, line, list);
      return;
    }
    if (!isFields(raw)) throw InputError.at('NOT_KUBERNETES', line(), 'Expected a Kubernetes object in YAML or JSON');
    const listedKind = textAt(list, 'kind')?.slice(0, -'List'.length) ?? '';
    const kind = textAt(raw, 'kind') ?? listedKind;
    const apiVersion = textAt(raw, 'apiVersion') ?? (listedKind === '' ? undefined : textAt(list, 'apiVersion'));
    if (kind.endsWith('List') && 'items' in raw) {
      this.add(raw.items ?? [], line, raw);
    } else if (kind === '' || apiVersion === undefined) {
      throw InputError.at('MISSING_KIND', line(), `This object has no ${kind === '' ? 'kind' : 'apiVersion'}`);
    } else if (!isIdleHook(raw)) {
      this.addObject({ ...raw, apiVersion, kind }, line);
    }
  }

  private addObject(raw: Fields & { apiVersion: string; kind: string }, line: () => string): void {
    const { apiVersion, kind } = raw;
    const place = (): string =>
      textAt(raw, 'metadata', 'name') === undefined ? `${line()}, ${kind}` : `${this.path}[${titleOf(raw)}]`;
    if (kind === 'Kustomization') {
      throw InputError.at('UNRENDERED_TEMPLATE', line(), 'This is a kustomization. Render it with kubectl kustomize');
    }
    const isCustom = isCustomResource(apiVersion);
    const fault = isCustom ? undefined : faultOfType(kind, apiVersion);
    if (fault !== undefined) throw InputError.at('UNKNOWN_KIND', `${place()}.${fault.field}`, fault.message);
    const kept = keptKind(kind, apiVersion);
    if (kept === undefined) {
      if (isCustom) this.addCustomResource(raw);
      else if (kind === 'ConfigMap' || kind === 'Secret')
        this.counted.push({ apiVersion: 'v1', kind, metadata: namesOf(raw) });
      return;
    }

    const { object, strayFields } = reduce(kept, this.asCreated({ ...raw, kind: kept }), this.options, place);
    this.objects.push(object);
    for (const { path, message } of strayFields) {
      this.warn('UNKNOWN_FIELD', raw, `${path}: ${message}${message.endsWith('?') ? '' : '.'} It was passed over.`);
    }
    if (RETIRED_VERSION.test(apiVersion)) this.warnOfRetiredVersion(kept, raw);
  }

  private asCreated(raw: Fields): Fields {
    if (!isFields(raw.metadata)) return raw;
    const metadata = Object.fromEntries(Object.entries(raw.metadata).filter(([key]) => !SERVER_FIELDS.includes(key)));
    const prefix = textAt(metadata, 'generateName');
    if (prefix !== undefined) metadata.name ??= `${prefix}${this.objects.length}`;
    return { ...raw, metadata, status: null };
  }

  private addCustomResource(raw: Fields): void {
    const hasPods = holdsPodTemplate(raw);
    this.hasUnmodelledPods ||= hasPods;
    const metadata = namesOf(raw);
    const { apiVersion, kind } = raw;
    this.customResources.push({ apiVersion, kind, metadata, ...(hasPods && { spec: { containers: [{}] } }) });
    const effect = hasPods
      ? 'holds a pod template. The pods that its operator creates'
      : 'may have an operator. Any pods that it creates';
    this.warn('CUSTOM_RESOURCE', raw, `${titleOf(raw)} is a custom resource and ${effect} are not counted.`);
  }

  private warnOfRetiredVersion(kind: Kind, raw: Fields): void {
    const message = `Current Kubernetes refuses ${String(raw.apiVersion)}, and serves a ${kind} as ${stableApiVersion(kind)}.`;
    this.warn('RETIRED_API_VERSION', raw, message);
  }

  private warn(code: string, raw: Fields, message: string): void {
    this.warnings.push({ code, severity: 'WARNING', subject: titleOf(raw), message });
  }
}
