import { InputError } from '../../../base/input-error.js';
import { listed } from '../../../base/words.js';
import type { UpgradeRequest, UpgradeSettings } from '../../../contract/upgrade.js';
import type { ManagedUpgrade } from '../../../providers/index.js';

type Field = keyof UpgradeRequest;

const NUMBERS = ['maxSurge', 'maxUnavailable', 'timeoutSeconds', 'soakSeconds'] as const;

/** The fields that the request sets, of those that only some strategies have. */
function givenFields(request: UpgradeRequest): Field[] {
  const isGiven: Partial<Record<Field, boolean>> = {
    maxSurge: request.maxSurge !== 0,
    maxUnavailable: request.maxUnavailable !== 1,
    cloud: request.cloud !== undefined,
    timeoutSeconds: request.timeoutSeconds > 0,
    gracePeriodSeconds: request.gracePeriodSeconds >= 0,
    skipWaitForDeleteTimeoutSeconds: request.skipWaitForDeleteTimeoutSeconds > 0,
    podSelector: request.podSelector !== undefined,
    disableEviction: request.disableEviction,
    taintWaitingNodes: request.taintWaitingNodes,
  };
  return (Object.keys(isGiven) as Field[]).filter((field) => isGiven[field]);
}

/** To pass over a setting in silence would answer another question than the one that was asked. */
export function refuseOtherFields(request: UpgradeRequest, takes: (field: Field) => boolean): void {
  const hintFor = (field: Field): string =>
    field.startsWith('max') && takes('cloud') ? '; give it under "cloud"' : '';
  const problems = givenFields(request)
    .filter((field) => !takes(field))
    .map((path) => ({ path, message: `The strategy ${request.strategy} has no such setting${hintFor(path)}` }));
  if (problems.length > 0) throw new InputError('INVALID_REQUEST', problems);
}

export function requireProgress({
  maxSurge,
  maxUnavailable,
}: Pick<UpgradeSettings, 'maxSurge' | 'maxUnavailable'>): void {
  if (maxSurge + maxUnavailable > 0) return;
  throw InputError.at('INVALID_REQUEST', 'maxUnavailable', '"maxUnavailable" and "maxSurge" cannot both be 0');
}

/** The request's settings over the cloud's defaults. */
export function settingsOf(cloud: ManagedUpgrade, request: UpgradeRequest): UpgradeSettings {
  refuseOtherFields(request, (field) => field === 'cloud' || field === 'timeoutSeconds');
  const given = { ...request.cloud, timeoutSeconds: request.timeoutSeconds > 0 ? request.timeoutSeconds : undefined };
  const refusal = (field: keyof UpgradeSettings, rule: string): InputError => {
    const path = field === 'timeoutSeconds' ? field : `cloud.${field}`;
    return InputError.at('INVALID_REQUEST', path, `The strategy ${request.strategy} ${rule}`);
  };
  const settings = { ...cloud.defaults, whenBlocked: given.whenBlocked ?? cloud.defaults.whenBlocked };
  if (!cloud.whenBlocked.includes(settings.whenBlocked)) {
    throw refusal('whenBlocked', `knows only ${listed(cloud.whenBlocked, Infinity)}`);
  }
  for (const field of NUMBERS) {
    const [value = settings[field], range] = [given[field], cloud.ranges[field]];
    if (value === settings[field]) continue;
    if (range === undefined) throw refusal(field, 'has no such setting');
    if (value < range[0] || value > range[1]) throw refusal(field, `takes ${range.join(' to ')}`);
    settings[field] = value;
  }
  requireProgress(settings);
  return settings;
}
