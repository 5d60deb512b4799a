import { Optional } from '@marcbachmann/cel-js';
import { CelFailure, type CelVariables, DefaultingMap, PartialMap } from './values.js';

/** As Kubernetes' limit for one expression, in units of about the same size. */
const COST_LIMIT = 1_000_000;
const CHARACTERS_PER_UNIT = 10;

/** What some evaluations may cost in all. */
export class CelBudget {
  constructor(public left = COST_LIMIT) {}
}

function entriesOf(value: unknown): ReadonlyMap<unknown, unknown> | undefined {
  if (value instanceof PartialMap || value instanceof DefaultingMap) return value.entries;
  if (value instanceof Map) return value;
  // The library makes plain objects of map literals.
  const isLiteral = typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
  return isLiteral ? new Map(Object.entries(value)) : undefined;
}

/**
 * One evaluation. Every read and every operand passes through it, so it alone decides what is reached and at what
 * cost.
 */
export class Run {
  /** The first thing that was read and is not known. An error that follows may be due to it. */
  unknown: CelFailure | null = null;

  constructor(
    private readonly variables: CelVariables,
    private readonly budget: CelBudget,
  ) {}

  charge(units: number): void {
    this.budget.left -= units;
    if (this.budget.left < 0) throw new CelFailure('UNKNOWN', 'it costs too much to evaluate');
  }

  chargeText(length: number): void {
    this.charge(1 + length / CHARACTERS_PER_UNIT);
  }

  /** Charges for the whole size of an operand, since comparing or copying it may take that long. */
  operand(value: unknown): unknown {
    if (value instanceof PartialMap) this.giveUp(`not all of ${value.name} is known`);
    this.weigh(value);
    return value instanceof DefaultingMap ? value.entries : value;
  }

  variable(name: string): unknown {
    return this.variables.has(name) ? this.select(this.variables, name) : this.giveUp(`${name} is not known`);
  }

  select(holder: unknown, key: unknown): unknown {
    if (holder instanceof Optional) return this.selectOptional(holder, key);
    const value = this.find(holder, key) ?? (holder instanceof DefaultingMap ? holder.fallback : undefined);
    if (value !== undefined) return value;
    if (entriesOf(holder)?.has(key)) return null;
    throw new CelFailure('ERROR', `${Array.isArray(holder) ? 'index out of bounds' : 'no such key'}: ${String(key)}`);
  }

  selectOptional(holder: unknown, key: unknown): Optional {
    if (holder instanceof Optional) return holder.hasValue() ? this.selectOptional(holder.value(), key) : holder;
    const value = this.find(holder, key);
    return value === undefined ? Optional.none() : Optional.of(value);
  }

  has(holder: unknown, key: unknown): boolean {
    return this.selectOptional(holder, key).hasValue();
  }

  /** A list's positions, or a map's keys. */
  keys(range: unknown): unknown[] {
    const whole = this.operand(range);
    return Array.isArray(whole) ? whole.map((_, index) => BigInt(index)) : [...(entriesOf(whole)?.keys() ?? [])];
  }

  /** For `key in holder`: a partial map shrinks to what it says of that key. */
  searched(holder: unknown, key: unknown): unknown {
    if (!(holder instanceof PartialMap)) return this.operand(holder);
    return new Map(this.has(holder, key) ? [[key, true]] : []);
  }

  giveUp(reason: string): never {
    return this.raise(new CelFailure('UNKNOWN', reason));
  }

  private raise(failure: CelFailure): never {
    if (failure.kind === 'UNKNOWN') this.unknown ??= failure;
    throw failure;
  }

  private find(holder: unknown, key: unknown): unknown {
    this.charge(1);
    if (Array.isArray(holder) && typeof key === 'bigint') return holder[Number(key)];
    const entries = entriesOf(holder);
    if (entries === undefined) throw new CelFailure('ERROR', `no such key: ${String(key)}`);
    const isLiteral = Object.getPrototypeOf(holder) === Object.prototype;
    if (isLiteral) this.charge(entries.size);
    const value = entries.get(isLiteral ? String(key) : key);
    if (value instanceof CelFailure) this.raise(value);
    if (value === undefined && holder instanceof PartialMap && holder.mayHold(String(key))) {
      this.giveUp(`${holder.name}.${String(key)} is not known`);
    }
    return value;
  }

  private weigh(value: unknown): void {
    this.chargeText(typeof value === 'string' || value instanceof Uint8Array ? value.length : 0);
    if (value instanceof Optional && value.hasValue()) this.weigh(value.value());
    const parts: Iterable<unknown> = Array.isArray(value) ? value : (entriesOf(value)?.values() ?? []);
    for (const part of parts) this.weigh(part);
  }
}
