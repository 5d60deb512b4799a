import type { Figure } from '../contract/providers.js';
import { firstBy } from '../base/collections.js';
import type { NodeObject } from '../kubernetes/index.js';
import { addressesIn } from './node-facts.js';

/** Ranges of which each node takes a part when it joins. */
export interface AddressRange {
  /** Such as "of the pod range". */
  readonly what: string;
  readonly cidrs: readonly string[] | undefined;
  /** What the cloud keeps of each. */
  readonly reserved?: number;
  readonly takenBy: (node: NodeObject) => number;
  readonly perNewNode: number;
}

/**
 * How many more nodes the tightest range allows; null where the settings give none.
 * A /20 of which 3 nodes have a /24 each: (4096 − 768) ÷ 256 = 13.
 */
export function nodesLeftIn(
  ranges: readonly AddressRange[],
  nodes: readonly NodeObject[],
  source: string,
): Figure | null {
  const figures = ranges.flatMap(({ what, cidrs, reserved = 0, takenBy, perNewNode }): Figure[] => {
    const distinct = [...new Set(cidrs)];
    if (distinct.length === 0) return [];
    const addresses = distinct.reduce((sum, cidr) => sum + addressesIn(cidr), 0);
    const kept = reserved * distinct.length;
    const taken = nodes.reduce((sum, node) => sum + takenBy(node), 0);
    const value = Math.max(0, Math.floor((addresses - kept - taken) / perNewNode));
    const less = (kept === 0 ? '' : ` − ${kept} reserved`) + (taken === 0 ? '' : ` − ${taken} on nodes`);
    const arithmetic = `(${addresses} addresses ${what}${less}) ÷ ${perNewNode} a node = ${value}`;
    const name = nodes.length === 0 ? 'Max nodes' : 'Additional nodes';
    return [{ name, value, arithmetic, basis: 'PUBLISHED', source }];
  });
  return firstBy(figures, (a, b) => a.value - b.value) ?? null;
}

/** A subnet from which each node takes its own address, and nothing else. */
export function nodeSubnet(cidrs: readonly string[] | undefined, reserved: number): AddressRange {
  return { what: 'of the node subnet', cidrs, reserved, takenBy: () => 1, perNewNode: 1 };
}
