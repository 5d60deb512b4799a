import type { Namespace, TemplateMeta } from '../../kubernetes/index.js';

/** Labels and annotations by which a pod or a namespace asks for an injector, or turns one off. */
const SWITCH = /(^|[./-])inject(ion)?=|^dapr\.io\/enabled=|^istio\.io\/rev=/;
const OFF = /=(false|disabled|no|off)$/;
/** Labels that say who made a thing or which one it is, and that no webhook is likely to select. */
const INERT = [
  /^(name|pod-template-hash|controller-revision-hash|kubernetes\.io\/metadata\.name)=/,
  /^(app\.kubernetes\.io\/managed-by=|pod-security\.kubernetes\.io\/)/,
];
const COMMON_WORDS = new Set(['com', 'io', 'k8s', 'kubernetes', 'node', 'app', 'true', 'example']);

export const isSwitch = (mark: string): boolean => SWITCH.test(mark);
export const isOff = (mark: string): boolean => OFF.test(mark);

/** What a webhook may select an object by, as `key=value`: its labels, and the annotations that are switches. */
export function marksOf(metadata: TemplateMeta | undefined): string[] {
  const spelled = (record: object = {}): string[] => Object.entries(record).map((entry) => entry.join('='));
  const marks = [...spelled(metadata?.labels), ...spelled(metadata?.annotations).filter(isSwitch)];
  return [...new Set(marks)].filter((mark) => !INERT.some((pattern) => pattern.test(mark))).sort();
}

export const namespaceMarks = (namespace: Namespace | undefined): string[] => marksOf(namespace?.metadata);

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z][a-z\d]+/g) ?? [];

/** Whether two texts share a telling word, as `nvidia.com/gpu` and `runtimeClassName nvidia` do. */
export function echoes(a: string, b: string): boolean {
  const words = new Set(wordsOf(a));
  return wordsOf(b).some((word) => words.has(word) && !COMMON_WORDS.has(word));
}
