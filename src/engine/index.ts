import type { ClusterSettings } from './contract/settings.js';
import type { TypeTables } from './inputs.js';
import { checkProviderSettings } from './providers/index.js';
import { profilesOf } from './scheduler/profile.js';

export { ClusterBuilder } from './loading/cluster-builder.js';
export type { Cluster } from './model/cluster.js';
export * from './providers/index.js';
export { ask } from './questions/ask.js';
export { isSweep, joinParts } from './questions/join-parts.js';
export type { Part } from './simulation/session.js';
export { rehearse, rehearseFits } from './questions/rehearsal.js';

/** Throws an InputError for settings that are well-formed and yet cannot be used. */
export function checkSettings(settings: ClusterSettings, tables: TypeTables): void {
  profilesOf(settings);
  checkProviderSettings({ settings, tables });
}
