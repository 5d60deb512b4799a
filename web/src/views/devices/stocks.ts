import { groupBy } from '../../../../src/engine/base/collections.js';
import type { CapacityAnswer, CapacityRow, DeviceRow } from '../../../../src/engine/contract/capacity.js';
import type { Share } from '../../ui/share-bar.js';

/** What one group of nodes has of one sort of device. */
export interface Holding {
  group: string | null;
  total: number;
  /** Those that a new pod could use. */
  usable: number;
  shares: Share[];
}

/** One sort of device. Sorts are never added up, since a device may be in two classes. */
export interface Stock {
  key: string;
  title: string;
  origin: string;
  holdings: Holding[];
}

function ofDevices({ group, total, allocated, blocked, free, stranded }: DeviceRow): Holding {
  const shares: Share[] = [
    { label: 'Claimed', tone: 'info', amount: allocated },
    { label: 'Free', tone: 'good', amount: free - stranded },
    { label: 'Stranded', tone: 'warn', amount: stranded },
    { label: 'Blocked', tone: 'bad', amount: blocked },
  ];
  return { group, total, usable: free - stranded, shares };
}

function ofResource({ group, allocatable, requested, free }: CapacityRow): Holding {
  const usable = Math.max(free ?? 0, 0);
  const shares: Share[] = [
    { label: 'Requested', tone: 'info', amount: requested },
    { label: 'Free', tone: 'good', amount: usable },
  ];
  return { group, total: allocatable ?? 0, usable, shares };
}

/** An extended resource has a domain in its name. A device plugin offers its devices as one. */
const isOffered = ({ resource, allocatable, requested }: CapacityRow): boolean =>
  resource.includes('/') && (allocatable ?? 0) + requested > 0;

export function stocksOf({ devices, rows }: Pick<CapacityAnswer, 'devices' | 'rows'>): Stock[] {
  const sorts = groupBy(devices, ({ deviceClass, driver, model }) => JSON.stringify([deviceClass, driver, model]));
  const claimable = [...sorts].flatMap(([key, members]) =>
    members.slice(0, 1).map(({ deviceClass, driver, model }) => ({
      key,
      title: model ?? deviceClass ?? driver,
      origin: `For resource claims · ${deviceClass === null ? 'in no class' : `class ${deviceClass}`} · driver ${driver}`,
      holdings: members.map(ofDevices),
    })),
  );
  const plain = [...groupBy(rows.filter(isOffered), ({ resource }) => resource)].map(([resource, members]) => ({
    key: resource,
    title: resource,
    origin: 'For plain requests · an extended resource of the nodes',
    holdings: members.map(ofResource),
  }));
  return [...claimable, ...plain];
}
