import type { Container } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';

export interface Invocation {
  /** Those of the snapshot, then those of the settings, which win. */
  readonly flags: readonly string[];
  /** The 14 of 1.14; Infinity where nothing shows the version. */
  readonly minor: number;
  /** The 2 of 1.14.2; 0 where it is not given. */
  readonly patch: number;
  /** False where the cloud runs it out of sight. */
  readonly isInCluster: boolean;
}

function controllerOf({ workloads }: Cluster, image: RegExp): Container | undefined {
  const containers = workloads.all.flatMap(
    ({ current }) => current?.template?.spec.containers.filter((it) => image.test(it.image ?? '')) ?? [],
  );
  return containers.find(({ autoscalerFlags }) => autoscalerFlags) ?? containers[0];
}

/** How the program with this image is run. It looks at every workload, so remember what it says. */
export function invocationOf(cluster: Cluster, image: RegExp): Invocation {
  const { version, flags = [] } = cluster.settings.autoscaler ?? {};
  const container = controllerOf(cluster, image);
  const tag = /:(v?\d+\.\d+[^/]*)$/.exec(container?.image?.replace(/@.*/, '') ?? '')?.[1];
  const [, major, minor, patch = 0] = /^v?(\d+)\.(\d+)(?:\.(\d+))?/.exec(version ?? tag ?? '') ?? [];
  return {
    flags: [...(container?.autoscalerFlags ?? []), ...flags],
    minor: major === '0' ? 0 : major === '1' ? Number(minor) : Infinity,
    patch: Number(patch),
    isInCluster: container !== undefined,
  };
}
