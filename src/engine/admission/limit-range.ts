import type { LimitRange, LimitRangeItem, PodSpec, ResourceList, Resources } from '../kubernetes/index.js';
import { byName } from '../base/collections.js';
import { canonicalQuantity, milli } from '../base/quantity.js';
import { podLimits, podRequests } from '../model/requests.js';
import { warnIfUnknown } from '../model/warnings.js';
import { spelled } from './printed-totals.js';
import { type AdmissionContext, type AdmissionStep, aggregate, forbidden, mapContainers } from './step.js';

function rangesIn({ cluster, namespace }: AdmissionContext): LimitRange[] {
  return cluster.objects.list('LimitRange', namespace).sort((a, b) => byName(a.metadata, b.metadata));
}

/** Within one LimitRange a later item wins. `default` falls back to `max`, and `defaultRequest` to that, then `min`. */
export function defaultsOf({ spec }: LimitRange): Required<Resources> {
  let limits: ResourceList = {};
  let requests: ResourceList = {};
  for (const item of spec?.limits ?? []) {
    if (item.type !== 'Container') continue;
    limits = { ...limits, ...item.max, ...item.default };
    requests = { ...requests, ...item.min, ...item.max, ...item.default, ...item.defaultRequest };
  }
  return { limits, requests };
}

/**
 * Fills in the requests and limits that are still absent. Among several LimitRanges, the first to give one wins.
 * Mirrors plugin/pkg/admission/limitranger/admission.go.
 */
export const applyLimitRangeDefaults: AdmissionStep = (pod, context) => {
  warnIfUnknown(context, 'LimitRange', 'no default requests or bounds were applied');
  return rangesIn(context)
    .map(defaultsOf)
    .reduce(
      (filled, { limits, requests }) =>
        mapContainers(filled, (container) => ({
          ...container,
          resources: {
            limits: { ...limits, ...container.resources?.limits },
            requests: { ...requests, ...container.resources?.requests },
          },
        })),
      pod,
    );
};

/** Mirrors PodValidateLimitFunc in plugin/pkg/admission/limitranger/admission.go. */
export const checkLimitRanges: AdmissionStep = (pod, context) => {
  for (const { spec } of rangesIn(context)) {
    const errors = (spec?.limits ?? []).flatMap((item) =>
      subjectsOf(item, pod.spec).flatMap((it) => violations(item, it)),
    );
    if (errors.length > 0) return forbidden(aggregate(errors));
  }
  return pod;
};

function subjectsOf({ type }: LimitRangeItem, spec: PodSpec): Resources[] {
  if (type === 'Container')
    return [...spec.containers, ...(spec.initContainers ?? [])].map(({ resources }) => resources ?? {});
  if (type !== 'Pod') return [];
  const bare = { ...spec, overhead: undefined };
  return [{ requests: spelled(podRequests(bare), bare, 'requests'), limits: spelled(podLimits(bare), bare, 'limits') }];
}

function violations(item: LimitRangeItem, { requests, limits }: Resources): string[] {
  const check = (
    bounds: ResourceList | undefined,
    rule: (name: string) => string,
    breach: (bound: bigint, request?: string, limit?: string) => string | null,
  ): string[] =>
    Object.entries(bounds ?? {}).flatMap(([name, bound]) => {
      const found = breach(milli(bound), requests?.[name], limits?.[name]);
      return found === null ? [] : `${rule(name)} per ${item.type} is ${canonicalQuantity(bound)}${found}`;
    });
  return [
    ...check(item.min, (name) => `minimum ${name} usage`, belowMinimum),
    ...check(item.max, (name) => `maximum ${name} usage`, aboveMaximum),
    ...check(item.maxLimitRequestRatio, (name) => `${name} max limit to request ratio`, aboveRatio),
  ];
}

function belowMinimum(bound: bigint, request?: string, limit?: string): string | null {
  if (request === undefined) return '.  No request is specified';
  if (milli(request) < bound) return `, but request is ${canonicalQuantity(request)}`;
  return limit !== undefined && milli(limit) < bound ? `, but limit is ${canonicalQuantity(limit)}` : null;
}

function aboveMaximum(bound: bigint, request?: string, limit?: string): string | null {
  if (limit === undefined) return '.  No limit is specified';
  if (milli(limit) > bound) return `, but limit is ${canonicalQuantity(limit)}`;
  return request !== undefined && milli(request) > bound ? `, but request is ${canonicalQuantity(request)}` : null;
}

function aboveRatio(bound: bigint, request?: string, limit?: string): string | null {
  if (milli(request) === 0n) return ', but no request is specified or request is 0';
  if (milli(limit) === 0n) return ', but no limit is specified or limit is 0';
  const ratio = Number(milli(limit)) / Number(milli(request));
  return ratio * 1000 > Number(bound) ? `, but provided ratio is ${ratio.toFixed(6)}` : null;
}
