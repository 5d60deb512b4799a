import type { Container, PodSpec, PodTemplate, Volume } from '../kubernetes/index.js';
import { getOrCreate } from '../base/collections.js';
import { type InputField, POD_INPUTS } from '../model/pod-inputs.js';

/** Volumes that no rule reads. Leaving them out lets pods share a shape despite their random token volumes. */
const INERT_SOURCES = ['projected', 'configMap', 'secret', 'downwardAPI'];

const same = (value: object): unknown => value;
const containersView = (containers: readonly Container[]): unknown =>
  containers.map(({ name, image, resources, ports, restartPolicy, restartPolicyRules }) => [
    name,
    image,
    resources,
    ports,
    restartPolicy,
    restartPolicyRules,
  ]);
const volumesView = (volumes: readonly Volume[]): unknown =>
  volumes.filter((volume) => !INERT_SOURCES.some((source) => source in volume));

/**
 * For each field that no plugin's input is made from: whether the engine reads it of a pod that exists. A new field of
 * `PodSpec` does not compile until it stands here or in `POD_INPUTS`.
 */
const READ_ELSEWHERE: Readonly<Record<Exclude<keyof PodSpec, InputField>, boolean>> = {
  activeDeadlineSeconds: true,
  evictionResponders: true,
  os: true,
  preemptionPolicy: true,
  priority: true,
  priorityClassName: true,
  runtimeClassName: true,
  schedulerName: true,
  schedulingGates: true,
  schedulingGroup: true,
  securityContext: true,
  terminationGracePeriodSeconds: true,
  workloadRef: true,
  automountServiceAccountToken: false,
  hostIPC: false,
  hostPID: false,
  nodeName: false,
  restartPolicy: false,
};

const FIELDS = [
  ...new Set(Object.values(POD_INPUTS).flatMap(({ fields }): readonly string[] => fields)),
  ...Object.entries(READ_ELSEWHERE).flatMap(([field, isRead]) => (isRead ? field : [])),
] as readonly (keyof PodSpec)[];

/** Gives equal keys to the pods that the engine cannot tell apart. Parts that are shared by identity are read once. */
export class ShapeInterner {
  private readonly byIdentity = new WeakMap<object, number>();
  private readonly byText = new Map<string, number>();

  keyOf(namespace: string, { metadata, spec }: PodTemplate): string {
    return `${namespace} ${this.idOf(metadata?.labels, same)} ${this.idOf(metadata?.annotations, same)} ${this.specKey(spec)}`;
  }

  specKey(spec: PodSpec): string {
    return FIELDS.map((field) => {
      if (field === 'containers' || field === 'initContainers') return this.idOf(spec[field], containersView);
      if (field === 'volumes') return this.idOf(spec.volumes, volumesView);
      if (field === 'securityContext') return this.idOf(spec.securityContext?.sysctls, same);
      const value = spec[field];
      if (typeof value !== 'object') return value;
      // An empty list or map is the same as none.
      return this.idOf(value, same) || undefined;
    }).join(' ');
  }

  private idOf<T extends object>(part: T | undefined, view: (part: T) => unknown): number {
    if (part === undefined) return 0;
    let id = this.byIdentity.get(part);
    if (id === undefined) {
      const text = JSON.stringify(view(part));
      id = text === '[]' || text === '{}' ? 0 : getOrCreate(this.byText, text, () => this.byText.size + 1);
      this.byIdentity.set(part, id);
    }
    return id;
  }
}

/** Whether the two share every part by identity, the node's name aside. If not, they may still be equal. */
export function isPlainlySame(a: PodTemplate, b: PodTemplate): boolean {
  if (a.metadata?.labels !== b.metadata?.labels || a.metadata?.annotations !== b.metadata?.annotations) return false;
  const sharesWith = (from: PodSpec, other: PodSpec): boolean => {
    for (const key in from)
      if (key !== 'nodeName' && from[key as keyof PodSpec] !== other[key as keyof PodSpec]) return false;
    return true;
  };
  return sharesWith(a.spec, b.spec) && sharesWith(b.spec, a.spec);
}
