import type { Container, PodTemplate } from '../kubernetes/index.js';
import { changedFields } from './template-diff.js';

const TAG = /:([^:/@]+)(@|$)/;

/** A limit without a request stands for both. */
const sizeOf = ({ name, resources }: Container): Container => ({
  name,
  resources: { requests: { ...resources?.limits, ...resources?.requests } },
});

function placementOf({ spec }: PodTemplate, containers: readonly Container[]): PodTemplate {
  const { nodeSelector, topologySpreadConstraints, priorityClassName, affinity = {} } = spec;
  const required = Object.entries({ nodeAffinity: {}, podAffinity: {}, podAntiAffinity: {}, ...affinity }).flatMap(
    ([name, rules]: [string, { requiredDuringSchedulingIgnoredDuringExecution?: object } | undefined]) => {
      const terms = rules?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
      return Object.keys(terms).length > 0
        ? [[name, { requiredDuringSchedulingIgnoredDuringExecution: terms }] as const]
        : [];
    },
  );
  const placement = { nodeSelector: nodeSelector ?? {}, topologySpreadConstraints, priorityClassName };
  return { spec: { ...placement, affinity: Object.fromEntries(required), containers: containers.map(sizeOf) } };
}

/**
 * Like `changedFields`, for a template that an adapter has worked out. The live one has all that the operator and
 * admission add, so only sizes, versions and the rules for placing are compared.
 */
export function changedPlacement(live: PodTemplate, next: PodTemplate): string[] {
  const { containers, tolerations = [] } = next.spec;
  const counterparts = containers.flatMap(({ name }) => live.spec.containers.find((it) => it.name === name) ?? []);
  const images = containers.flatMap(({ image = '' }, i) => {
    const tag = TAG.exec(image)?.[1];
    return tag === undefined || tag === TAG.exec(counterparts[i]?.image ?? '')?.[1]
      ? []
      : `spec.containers[${i}].image`;
  });
  const keepsTolerations = tolerations.every(({ key, value, effect }) =>
    live.spec.tolerations?.some((it) => it.key === key && it.value === value && it.effect === effect),
  );
  const others = changedFields(placementOf(live, counterparts), placementOf(next, containers));
  return [...others, ...images, ...(keepsTolerations ? [] : ['spec.tolerations'])].sort();
}
