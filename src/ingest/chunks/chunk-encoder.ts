import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { KubeObject } from '../../engine/kubernetes/index.js';
import { isList, type Fields } from '../values.js';
import { ARRAY, NUMBER, OBJECT, type Token } from './format.js';

/** The JSON that compresses to about 1 MB, which is the size that the embedded database writes fastest. */
const FULL_TEXT_SIZE = 5_000_000;
const TYPICAL_TOKEN_SIZE = 4;
const COMPRESSION_LEVEL = 4;

const HASH_SLOTS = 1 << 18;

/** A list of keys, found by following them one by one from the empty list. */
class Shape {
  id: number | undefined;
  /** The fields of the last object with these keys, and their ids. The next one mostly has the same. */
  readonly lastValues: unknown[] = [];
  readonly lastIds: number[] = [];
  private readonly longer = new Map<string, Shape>();
  private lastKey = '';
  private lastLonger: Shape | undefined;

  with(key: string): Shape {
    if (this.lastLonger !== undefined && key === this.lastKey) return this.lastLonger;
    let shape = this.longer.get(key);
    if (shape === undefined) this.longer.set(key, (shape = new Shape()));
    this.lastKey = key;
    return (this.lastLonger = shape);
  }
}

/** Builds one chunk, spelling each distinct value once. */
export class ChunkEncoder {
  private readonly tokens: Token[] = [];
  private tokenCount = 0;
  private stringSize = 0;
  private valueCount = 0;
  private readonly scalars = new Map<Token, number>();
  private readonly emptyShape = new Shape();
  /** The parts of the arrays and objects that are being written, innermost last: a marker, then their values' ids. */
  private readonly open: number[] = [];
  private openCount = 0;
  /** Each finished array and object as its id, its number of parts and those parts, found by their hash. */
  private readonly finished: number[] = [];
  private readonly finishedByHash = new Int32Array(HASH_SLOTS).fill(-1);

  get isEmpty(): boolean {
    return this.tokenCount === 0;
  }

  get isFull(): boolean {
    return this.stringSize + this.tokenCount * TYPICAL_TOKEN_SIZE >= FULL_TEXT_SIZE;
  }

  add(object: KubeObject): void {
    this.write(object);
  }

  finish(): Promise<Uint8Array> {
    this.tokens.length = this.tokenCount;
    return promisify(gzip)(JSON.stringify(this.tokens), { level: COMPRESSION_LEVEL });
  }

  /** Appends a value's tokens and returns its id. */
  private write(value: unknown): number {
    if (typeof value !== 'object') return this.writeScalar(value as Token);
    const firstToken = this.tokenCount;
    const firstPart = this.openCount;
    if (isList(value)) {
      this.emit(ARRAY);
      this.emit(value.length);
      this.addPart(ARRAY);
      for (let index = 0; index < value.length; index++) this.addPart(this.write(value[index]));
    } else {
      this.writeFields(value as Fields);
    }
    return this.close(firstToken, firstPart);
  }

  private writeScalar(value: Token): number {
    const known = this.scalars.get(value);
    if (known !== undefined) return this.repeat(known);
    if (typeof value === 'number') this.emit(NUMBER);
    if (typeof value === 'string') this.stringSize += value.length;
    this.emit(value);
    this.scalars.set(value, this.valueCount);
    return this.valueCount++;
  }

  private writeFields(fields: Fields): void {
    let shape = this.emptyShape;
    for (const key in fields) shape = shape.with(key);
    this.emit(OBJECT);
    this.addPart(shape.id === undefined ? (shape.id = this.write(Object.keys(fields))) : this.repeat(shape.id));

    const { lastValues, lastIds } = shape;
    let index = 0;
    for (const key in fields) {
      const value = fields[key];
      const id = value === lastValues[index] ? this.repeat(lastIds[index] ?? 0) : this.write(value);
      lastValues[index] = value;
      lastIds[index++] = id;
      this.addPart(id);
    }
  }

  /** Ends an array or object. If an equal one exists, none of its parts was new, so its tokens can be taken back. */
  private close(firstToken: number, firstPart: number): number {
    const { open, finished } = this;
    const partCount = this.openCount - firstPart;
    this.openCount = firstPart;
    let hash = partCount;
    for (let part = 0; part < partCount; part++) {
      hash = Math.imul(hash ^ (open[firstPart + part] ?? 0), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    hash &= HASH_SLOTS - 1;

    const candidate = this.finishedByHash[hash] ?? -1;
    if (candidate >= 0 && this.isSame(candidate, firstPart, partCount)) {
      this.tokenCount = firstToken;
      return this.repeat(finished[candidate] ?? 0);
    }
    // Of two values with one hash the later is remembered. The other is spelt again if it recurs, which costs only room.
    this.finishedByHash[hash] = finished.length;
    finished.push(this.valueCount, partCount);
    for (let part = 0; part < partCount; part++) finished.push(open[firstPart + part] ?? 0);
    return this.valueCount++;
  }

  private isSame(candidate: number, firstPart: number, partCount: number): boolean {
    if (this.finished[candidate + 1] !== partCount) return false;
    for (let part = 0; part < partCount; part++) {
      if (this.finished[candidate + 2 + part] !== this.open[firstPart + part]) return false;
    }
    return true;
  }

  private repeat(id: number): number {
    this.emit(id);
    return id;
  }

  private emit(token: Token): void {
    this.tokens[this.tokenCount++] = token;
  }

  private addPart(id: number): void {
    this.open[this.openCount++] = id;
  }
}
