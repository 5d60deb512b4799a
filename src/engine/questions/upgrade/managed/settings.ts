import { InputError } from '../../../base/input-error.js';
import { listed } from '../../../base/words.js';
import type { UpgradeRequest, UpgradeSettings } from '../../../contract/upgrade.js';
import type { ManagedUpgrade } from '../../../providers/index.js';

type Field = keyof UpgradeRequest;

const NUMBERS = ['maxSurge', 'maxUnavailable', 'timeoutSeconds', 'soakSeconds'] as const;

/** The fields that the request sets, of those that only some strategies have. A cloud needs none of kubectl's consents. */
function givenFields(request: UpgradeRequest): Field[] {
  const isGiven: Partial<Record<Field, boolean>> = {
    maxSurge: request.maxSurge !== undefined,
    maxUnavailable: request.maxUnavailable !== undefined,
    soakSeconds: request.soakSeconds !== undefined,
    whenBlocked: request.whenBlocked !== undefined,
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
  const problems = givenFields(request)
    .filter((field) => !takes(field))
    .map((path) => ({ path, message: `The strategy ${request.strategy} has no such setting` }));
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
  const settings = { ...cloud.defaults, whenBlocked: request.whenBlocked ?? cloud.defaults.whenBlocked };
  const isAsEver = (field: Field): boolean => NUMBERS.some((it) => it === field && request[it] === settings[it]);
  refuseOtherFields(request, (field) => field === 'whenBlocked' || field in cloud.ranges || isAsEver(field));
  if (!cloud.whenBlocked.includes(settings.whenBlocked)) {
    const message = `The strategy ${request.strategy} knows only ${listed(cloud.whenBlocked, Infinity)}`;
    throw InputError.at('INVALID_REQUEST', 'whenBlocked', message);
  }
  const given = givenFields(request);
  for (const field of NUMBERS) {
    const [value, range] = [request[field], cloud.ranges[field]];
    if (value === undefined || range === undefined || !given.includes(field)) continue;
    if (value < range[0] || value > range[1]) {
      throw InputError.at('INVALID_REQUEST', field, `The strategy ${request.strategy} takes ${range.join(' to ')}`);
    }
    settings[field] = value;
  }
  requireProgress(settings);
  return settings;
}
