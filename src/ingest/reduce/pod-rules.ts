import type { Container, PodSpec } from '../../engine/kubernetes/index.js';
import { isList, textAt, valueAt } from '../values.js';
import type { Reading, Step } from './reading.js';
import { quoted } from './scalars.js';

interface PlacedContainer {
  readonly container: Container;
  readonly steps: readonly Step[];
}

/** The API server's rules that span a pod's fields. */
export function checkPodSpec(spec: PodSpec, reading: Reading): void {
  if (spec.containers.length === 0) reading.refuse('At least one container is required', 'containers');

  const names = new Set<string>();
  for (const { container, steps } of containersOf(spec)) {
    if (repeats(names, container.name)) reading.refuse('Another container has this name', ...steps, 'name');
    container.ports?.forEach(({ containerPort, hostPort = 0 }, index) => {
      if (spec.hostNetwork === true && hostPort !== 0 && hostPort !== containerPort) {
        reading.refuse('With hostNetwork it must equal containerPort', ...steps, 'ports', index, 'hostPort');
      }
    });
  }

  const hostPorts = new Set<string>();
  spec.containers.forEach(({ ports = [] }, position) => {
    ports.forEach(({ hostPort = 0, hostIP = '', protocol = 'TCP' }, index) => {
      if (hostPort !== 0 && repeats(hostPorts, `${protocol}/${hostIP}/${hostPort}`)) {
        reading.refuse('The pod asks for this host port twice', 'containers', position, 'ports', index, 'hostPort');
      }
    });
  });

  const volumes = new Set<string>();
  spec.volumes?.forEach(({ name }, index) => {
    if (repeats(volumes, name)) reading.refuse('Another volume has this name', 'volumes', index, 'name');
  });

  const spreads = new Set<string>();
  spec.topologySpreadConstraints?.forEach(({ topologyKey, whenUnsatisfiable }, index) => {
    if (repeats(spreads, `${whenUnsatisfiable} ${topologyKey}`)) {
      reading.refuse('Another has the same topologyKey and whenUnsatisfiable', 'topologySpreadConstraints', index);
    }
  });
}

/** `claimNames` are the volumes that a StatefulSet adds. `at` leads from the current place to the pod's spec. */
export function checkMounts(spec: PodSpec, claimNames: readonly string[], reading: Reading, ...at: Step[]): void {
  const volumes = new Set([...claimNames, ...(spec.volumes ?? []).map(({ name }) => name)]);
  for (const { container, steps } of containersOf(spec)) {
    const mounts = valueAt(container, 'volumeMounts');
    if (!isList(mounts)) continue;
    mounts.forEach((mount, index) => {
      const name = textAt(mount, 'name') ?? '';
      if (volumes.has(name)) return;
      reading.refuse(`The pod has no volume named ${quoted(name)}`, ...at, ...steps, 'volumeMounts', index, 'name');
    });
  }
}

function containersOf(spec: PodSpec): PlacedContainer[] {
  return (['containers', 'initContainers'] as const).flatMap((field) =>
    (spec[field] ?? []).map((container, index) => ({ container, steps: [field, index] })),
  );
}

function repeats(seen: Set<string>, key: string): boolean {
  return seen.size === seen.add(key).size;
}
