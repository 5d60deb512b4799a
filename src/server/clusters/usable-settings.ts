import { type ClusterSettings, clusterSettings } from '../../engine/contract/settings.js';
import { patchedSettings } from '../../engine/contract/settings-patch.js';
import { checkSettings } from '../../engine/index.js';
import type { Fields } from '../../ingest/values.js';
import { shippedTables } from '../../runtime/type-tables.js';
import { parseInput } from '../platform/schema/parse.js';
import { withoutSecrets } from './scheduler-secrets.js';

/** Settings as they may be stored and shown. Throws for those that cannot be used. */
export function usableSettings(settings: ClusterSettings): ClusterSettings {
  checkSettings(settings, shippedTables);
  return settings.scheduler ? { ...settings, scheduler: withoutSecrets(settings.scheduler) } : settings;
}

export function withPatch(settings: ClusterSettings, patch: Fields): ClusterSettings {
  return usableSettings(parseInput(clusterSettings, patchedSettings(settings, patch), 'settings'));
}
