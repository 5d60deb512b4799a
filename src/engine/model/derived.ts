/** Where a cluster keeps what has been worked out from it. It goes when the cluster does. */
export type DerivedValues = Map<object, { readonly version: number; readonly value: unknown }>;

export interface HasDerived {
  readonly derived: DerivedValues;
}

/**
 * Defines a value that each cluster makes on first use, and makes again whenever `versionOf` has moved. The definition
 * holds no data, so it may stand at the top of a module. See docs/invalidation.md for the versions.
 *
 *     const zones = derived(({ nodes }: Cluster) => groupBy(nodes.indexed, zoneOf), ({ nodes }) => nodes.layoutVersion);
 *     const usages = derived(() => new WeakMap<PodShape, Amounts>());
 *     zones(cluster).get('a');
 */
export function derived<Value, Source extends object = object>(
  create: (cluster: Source) => Value,
  versionOf?: (cluster: Source) => number,
): (cluster: Source & HasDerived) => Value {
  return function read(cluster) {
    const version = versionOf?.(cluster) ?? 0;
    const known = cluster.derived.get(read);
    if (known?.version === version) return known.value as Value;
    const value = create(cluster);
    cluster.derived.set(read, { version, value });
    return value;
  };
}
