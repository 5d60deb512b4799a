// Mirrors cel/compile.go in k8s.io/dynamic-resource-allocation.
import { LRUCache } from 'lru-cache';
import { getOrCreate } from '../base/collections.js';
import { CelFailure, CelProgram, type CelVariables, DefaultingMap, Quantity, Semver } from '../cel/index.js';
import type { DeviceAttribute, DeviceFields, DeviceSelector } from '../kubernetes/index.js';
import { derived, type HasDerived } from '../model/derived.js';
import { amountOf, capacitiesOf, type Device, qualified } from './device.js';
import type { Inventory } from './inventory.js';

const KEPT_SELECTORS = 256;

function valueOf({ int, bool, string, version }: DeviceAttribute): unknown {
  if (int !== undefined && Number.isInteger(int)) return BigInt(int);
  const value = bool ?? string ?? (version === undefined ? null : Semver.tryParse(version));
  return value ?? new CelFailure('UNKNOWN', 'it reads an attribute of a type that is not supported');
}

function byDomain(driver: string, entries: readonly (readonly [string, unknown])[]): DefaultingMap {
  const domains = new Map<string, Map<string, unknown>>();
  for (const [key, value] of entries) {
    const [domain = '', name = ''] = qualified(driver, key).split('/');
    getOrCreate(domains, domain, () => new Map<string, unknown>()).set(name, value);
  }
  return new DefaultingMap(domains, new Map());
}

function variablesOf(device: Device): CelVariables {
  const { driver, fields } = device;
  const attributes = Object.entries(fields.attributes ?? {}).map(([name, it]) => [name, valueOf(it)] as const);
  const capacity = capacitiesOf(device).map(([name, { value }]) => [name, new Quantity(amountOf(value))] as const);
  const view = {
    driver,
    attributes: byDomain(driver, attributes),
    capacity: byDomain(driver, capacity),
    allowMultipleAllocations: fields.allowMultipleAllocations ?? false,
  };
  return new Map([['device', new Map(Object.entries(view))]]);
}

/** One expression, which is evaluated once for each device. */
export class Selector {
  private readonly program: CelProgram;
  private readonly results = new WeakMap<DeviceFields, boolean | CelFailure>();

  constructor(readonly expression: string) {
    this.program = new CelProgram(expression);
  }

  test(device: Device): boolean | CelFailure {
    return getOrCreate(this.results, device.fields, () => {
      const value = this.program.evaluate(variablesOf(device));
      if (typeof value === 'boolean' || value instanceof CelFailure) return value;
      const type = typeof value === 'bigint' ? 'int' : typeof value;
      const cause = `unsupported native conversion from ${type} to 'bool'`;
      return new CelFailure('ERROR', `CEL result of type ${type} could not be converted to bool: ${cause}`);
    });
  }
}

const selectors = derived(() => new LRUCache<string, Selector>({ max: KEPT_SELECTORS }));

export function compiled(cluster: HasDerived, written: readonly DeviceSelector[] = []): Selector[] {
  return written.map(({ cel: { expression = 'true' } = {} }) =>
    getOrCreate(selectors(cluster), expression, () => new Selector(expression)),
  );
}

export interface Miss {
  readonly index: number;
  readonly result: false | CelFailure;
}

/** The first selector that is false or fails. One that Stowage cannot evaluate is taken to be true. */
export function firstMiss(all: readonly Selector[], device: Device): Miss | null {
  for (const [index, selector] of all.entries()) {
    const result = selector.test(device);
    if (result === false || (result !== true && result.kind === 'ERROR')) return { index, result };
  }
  return null;
}

export type Failures = Partial<Record<CelFailure['kind'], { readonly expression: string; readonly reason: string }>>;

const surveys = derived(() => new WeakMap<Inventory, LRUCache<string, Failures>>());

/** The ways in which these selectors, taken in turn, fail on some device of the cluster. */
export function failuresOf(cluster: HasDerived, inventory: Inventory, all: readonly Selector[]): Failures {
  const known = getOrCreate(surveys(cluster), inventory, () => new LRUCache<string, Failures>({ max: KEPT_SELECTORS }));
  return getOrCreate(known, JSON.stringify(all.map(({ expression }) => expression)), () => {
    const failures: Failures = {};
    for (const device of inventory.devices) {
      for (const selector of all) {
        const result = selector.test(device);
        if (result instanceof CelFailure)
          failures[result.kind] ??= { expression: selector.expression, reason: result.message };
        if (result !== true) break;
      }
    }
    return failures;
  });
}
