import { type Command, Option } from 'commander';
import { type Fields, isFields } from '../../ingest/values.js';
import { patchWithoutSecrets } from '../../server/clusters/scheduler-secrets.js';
import { readFields } from '../files.js';
import { addClusterFlags, type ClusterFlags } from '../flags.js';
import { warnOfEmptyPools } from '../nodes.js';
import { CliError, EXIT, type Session } from '../session.js';
import { combined, patchAt, readSettingsPatch, settingAt, stepsOf, withoutUnset } from '../settings.js';
import { patchSettings, readCluster } from '../sources/cluster-settings.js';
import { onCluster, remotePlanner } from '../sources/remote-planner.js';
import { clusterPath, ServerError } from '../sources/server.js';

export function addSettingsCommands(program: Command, session: Session): void {
  const settings = program.command('settings').description("Show and change a cluster's settings");

  const get = settings
    .command('get', { isDefault: true })
    .description('Print the settings, or one of them')
    .argument('[key]', 'such as nodePools.general.maxNodes')
    .addOption(new Option('-o, --output <format>', 'how to print it').choices(['yaml', 'json']).default('yaml'));
  addClusterFlags(get).action(async (key: string | undefined, flags: ClusterFlags & { output: 'yaml' | 'json' }) => {
    const steps = key === undefined ? [] : stepsOf(key);
    const found = await onCluster(flags, session, ({ server, cluster }) => readCluster(server, cluster));
    const value = settingAt(withoutUnset(found.settings), steps);
    if (value === undefined) {
      session.note(`${steps.join('.')} is not set for ${found.name}.`);
      session.exitCode = EXIT.no;
    } else session.print(flags.output, value, () => []);
  });

  const set = settings
    .command('set')
    .description('Change some settings, and leave the others')
    .argument('<changes...>', 'KEY=VALUE, a file in YAML or JSON, or - for standard input');
  addClusterFlags(set).action(async (changes: string[], flags: ClusterFlags) => {
    await changeSettings(await readSettingsPatch(changes, 'settings set', session), flags, session);
  });

  const unset = settings.command('unset').description('Remove some settings').argument('<keys...>', 'their keys');
  addClusterFlags(unset).action((keys: string[], flags: ClusterFlags) =>
    removeSettings(keys.map(stepsOf), flags, session),
  );

  const replace = settings
    .command('replace')
    .description('Replace all settings, and create the cluster if need be')
    .argument('<file>', 'in YAML or JSON, or - for standard input');
  addClusterFlags(replace).action(async (file: string, flags: ClusterFlags) => {
    const body = { settings: patchWithoutSecrets(await readFields(file, 'settings replace', session)) };
    await onCluster(flags, session, async ({ server, cluster }) => {
      await server.request('PUT', clusterPath(cluster), body);
      session.note(`Replaced the settings of ${cluster}.`);
    });
  });
}

export async function changeSettings(patch: Fields, flags: ClusterFlags, session: Session): Promise<void> {
  const { name } = await onCluster(flags, session, ({ server, cluster }) => patchSettings(server, cluster, patch));
  session.note(`Changed the settings of ${name}.`);
  try {
    await warnOfEmptyPools(patch, await remotePlanner(flags, session), session);
  } catch (error) {
    if (!(error instanceof ServerError && error.code === 'SNAPSHOT_NOT_FOUND')) throw error;
  }
}

/** A key that is not set is an error, since it may be a misspelt name. */
export function removeSettings(
  keys: readonly (readonly string[])[],
  flags: ClusterFlags,
  session: Session,
): Promise<void> {
  return onCluster(flags, session, async ({ server, cluster }) => {
    const present = withoutUnset((await readCluster(server, cluster)).settings);
    const missing = keys.find((steps) => settingAt(present, steps) === undefined);
    if (missing) throw new CliError(`${missing.join('.')} is not set for ${cluster}, so nothing was removed`);
    await patchSettings(server, cluster, combined(keys.map((steps) => removal(present, steps))));
    session.note(`Changed the settings of ${cluster}.`);
  });
}

/** An entry that would be left with only its name goes too. */
function removal(settings: unknown, steps: readonly string[]): Fields {
  const holder = settingAt(settings, steps.slice(0, -1));
  const isLast = steps.length === 3 && isFields(holder) && 'name' in holder && Object.keys(holder).length === 2;
  return patchAt(isLast ? steps.slice(0, -1) : steps, null);
}
