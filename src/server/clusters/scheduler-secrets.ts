import { PLUGIN_ARGUMENTS } from '../../engine/scheduler/configuration.js';
import { type Fields, isFields, isList } from '../../ingest/values.js';

const BUILT_INS_WITH_ARGUMENTS = new Set<unknown>([
  ...Object.keys(PLUGIN_ARGUMENTS),
  'DefaultPreemption',
  'DynamicResources',
  'VolumeBinding',
]);

/**
 * A KubeSchedulerConfiguration without the places that hold credentials, since every reader of a cluster sees its
 * settings: how extenders are reached, and the arguments of plugins that are not Kubernetes' own.
 */
export function withoutSecrets(configuration: Fields): Fields {
  const withoutExtenderAccess = editEach(configuration, 'extenders', ({ urlPrefix, tlsConfig, ...rest }) => rest);
  return editEach(withoutExtenderAccess, 'profiles', (profile) =>
    editEach(profile, 'pluginConfig', (entry) =>
      BUILT_INS_WITH_ARGUMENTS.has(entry.name) ? entry : { name: entry.name },
    ),
  );
}

/** A patch as it may be sent on, or kept in a plan. */
export function patchWithoutSecrets(patch: Fields): Fields {
  return isFields(patch.scheduler) ? { ...patch, scheduler: withoutSecrets(patch.scheduler) } : patch;
}

function editEach(holder: Fields, field: string, edit: (entry: Fields) => Fields): Fields {
  const entries = holder[field];
  if (!isList(entries)) return holder;
  return { ...holder, [field]: entries.map((entry) => (isFields(entry) ? edit(entry) : entry)) };
}
