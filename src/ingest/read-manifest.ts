import type { Warning } from '../engine/contract/common.js';
import { InputError } from '../engine/base/input-error.js';
import type { WorkloadKindSettings } from '../engine/contract/workload-kinds.js';
import type { CountedObject, CustomResource, Manifest } from '../engine/inputs.js';
import { groupOf, type Kind, type KubeObject } from '../engine/kubernetes/index.js';
import { adapterFor } from '../engine/operators/index.js';
import { isCustomResource, keptByName, keptKind, stableApiVersion } from './kind-names.js';
import { DEFAULT_LIMITS, sizeInWords, type IngestLimits } from './limits.js';
import { faultOfType, isIdleHook, RETIRED_VERSION } from './manifest-kinds.js';
import { resourceReader } from './reduce/custom/resource.js';
import { Reading, type ReadingOptions } from './reduce/reading.js';
import { readOrRefuse, reduce, titleOf } from './reduce/reduce.js';
import { ManifestDocuments } from './syntax/manifest-documents.js';
import { isPodMark, outlookOf, POD_MARK } from './unknown-kinds.js';
import { isFields, isList, textAt, type Fields } from './values.js';

/** What the API server sets itself, and a manifest made from a live object still has. */
const SERVER_FIELDS = ['uid', 'generation', 'creationTimestamp', 'deletionTimestamp', 'deletionGracePeriodSeconds'];

export interface ManifestOptions {
  /** The salt of the snapshot that the manifest is compared with. */
  readonly salt: string;
  /** Names the manifest in errors. */
  readonly path: string;
  readonly limits?: Partial<IngestLimits>;
  /** From the cluster's settings. */
  readonly workloadKinds?: readonly WorkloadKindSettings[];
}

/** Validates a manifest as the API server would, and reduces its objects as a snapshot's are. */
export function readManifest(text: string, options: ManifestOptions): Manifest {
  const { objects, warnings, hasUnmodelledPods, counted, resources } = new ManifestReader(text, options);
  return {
    objects,
    warnings,
    hasUnmodelledPods,
    ...(counted.length > 0 && { counted }),
    ...(resources.length > 0 && { resources }),
  };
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
  readonly resources: CustomResource[] = [];
  /** For each other custom resource that may make pods, the least that reads as it does. */
  readonly customResources: Fields[] = [];
  readonly counted: CountedObject[] = [];
  hasUnmodelledPods = false;
  private readonly workloadKinds: ManifestOptions['workloadKinds'];
  private readonly path: string;
  private readonly options: ReadingOptions;

  constructor(text: string, { salt, path, limits: given, workloadKinds }: ManifestOptions) {
    const limits = { ...DEFAULT_LIMITS, ...given };
    this.workloadKinds = workloadKinds;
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
    const kept = keptKind(kind, apiVersion) ?? keptByName(kind, textAt(raw, 'metadata', 'name'));
    if (kept === undefined) {
      if (isCustom) this.addCustomResource(raw, place);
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
    if (prefix !== undefined) metadata.name ??= `${prefix}${this.objects.length + this.resources.length}`;
    return { ...raw, metadata, status: null };
  }

  private addCustomResource(raw: Fields & { apiVersion: string; kind: string }, place: () => string): void {
    const { apiVersion, kind, spec } = raw;
    const group = groupOf(apiVersion);
    const adapter = adapterFor({ group, kind }, this.workloadKinds);
    // A request that was stored before its kind had an adapter has lost its spec.
    if (adapter && isFields(spec) && !isPodMark(spec)) {
      const reading = new Reading(this.options, place);
      this.resources.push(readOrRefuse(resourceReader(adapter.fields), this.asCreated(raw), reading) as CustomResource);
      return;
    }
    const outlook = adapter ? 'PODS' : outlookOf(group, kind, raw);
    if (outlook === 'QUIET') return;
    this.customResources.push({
      apiVersion,
      kind,
      metadata: namesOf(raw),
      ...(outlook === 'PODS' && { spec: POD_MARK }),
    });
    if (outlook === 'UNCLEAR') {
      const message = `${titleOf(raw)} is a custom resource in which nothing speaks of pods. It is taken to make none.`;
      this.warn('CUSTOM_RESOURCE_PASSED_OVER', raw, message, 'INFO');
      return;
    }
    this.hasUnmodelledPods = true;
    const advice = adapter ? 'Its spec is missing.' : 'The setting "workloadKinds" can describe its kind.';
    this.warn('CUSTOM_RESOURCE', raw, `${titleOf(raw)} looks as if it makes pods, and they are not counted. ${advice}`);
  }

  private warnOfRetiredVersion(kind: Kind, raw: Fields): void {
    const message = `Current Kubernetes refuses ${String(raw.apiVersion)}, and serves a ${kind} as ${stableApiVersion(kind)}.`;
    this.warn('RETIRED_API_VERSION', raw, message);
  }

  private warn(code: Warning['code'], raw: Fields, message: string, severity: Warning['severity'] = 'WARNING'): void {
    this.warnings.push({ code, severity, subject: titleOf(raw), message });
  }
}
