import { compareText } from '../base/collections.js';
import { CelFailure } from './values.js';

const NUMBER = String.raw`(0|[1-9]\d{0,18})`;
const VERSION = new RegExp(String.raw`^${NUMBER}\.${NUMBER}\.${NUMBER}(?:-([\dA-Za-z.-]+))?(?:\+[\dA-Za-z.-]+)?$`);
const isNumeric = (part: string): boolean => /^\d+$/.test(part);

/** A version without its build metadata, which no comparison reads. */
export class Semver {
  private constructor(
    readonly major: bigint,
    readonly minor: bigint,
    readonly patch: bigint,
    readonly prerelease: readonly string[],
  ) {}

  static tryParse(text: string): Semver | null {
    const [, major, minor = '', patch = '', prerelease] = VERSION.exec(text) ?? [];
    const parts = prerelease?.split('.') ?? [];
    if (major === undefined || parts.some((part) => part === '' || /^0\d+$/.test(part))) return null;
    return new Semver(BigInt(major), BigInt(minor), BigInt(patch), parts);
  }

  static parse(text: string): Semver {
    const version = Semver.tryParse(text);
    if (version !== null) return version;
    const isShort = text.split('.').length < 3;
    throw new CelFailure('ERROR', isShort ? 'No Major.Minor.Patch elements found' : `Invalid version "${text}"`);
  }

  /** -1, 0 or 1. A prerelease comes before its release. */
  compare(other: Semver): number {
    const difference = this.major - other.major || this.minor - other.minor || this.patch - other.patch;
    if (difference !== 0n) return difference > 0n ? 1 : -1;
    const [own, others] = [this.prerelease, other.prerelease];
    if (own.length === 0 || others.length === 0) return Math.sign(others.length - own.length);
    const orders = own.slice(0, others.length).map((part, i) => compareParts(part, others[i] ?? ''));
    return Math.sign(orders.find((order) => order !== 0) ?? own.length - others.length);
  }
}

function compareParts(a: string, b: string): number {
  if (isNumeric(a) && isNumeric(b)) return a.length - b.length || compareText(a, b);
  return Number(isNumeric(b)) - Number(isNumeric(a)) || compareText(a, b);
}

/** `v1.02` as `1.2.0`. */
function normalized(text: string): string {
  const [major = '', minor = '0', ...rest] = text.replace(/^v/, '').split('.');
  return [major, minor, rest.join('.') || '0'].map((part) => part.replace(/^0+(?=\d)/, '')).join('.');
}

/** By signature. Mirrors k8s.io/apiserver/pkg/cel/library/semverlib.go. */
export const SEMVER_FUNCTIONS = {
  'semver(string): Semver': (text: string) => Semver.parse(text),
  'semver(string, bool): Semver': (text: string, loose: boolean) => Semver.parse(loose ? normalized(text) : text),
  'isSemver(string): bool': (text: string) => Semver.tryParse(text) !== null,
  'isSemver(string, bool): bool': (text: string, loose: boolean) =>
    Semver.tryParse(loose ? normalized(text) : text) !== null,
  'Semver.compareTo(Semver): int': (a: Semver, b: Semver) => BigInt(a.compare(b)),
  'Semver.isLessThan(Semver): bool': (a: Semver, b: Semver) => a.compare(b) < 0,
  'Semver.isGreaterThan(Semver): bool': (a: Semver, b: Semver) => a.compare(b) > 0,
  'Semver.major(): int': (a: Semver) => a.major,
  'Semver.minor(): int': (a: Semver) => a.minor,
  'Semver.patch(): int': (a: Semver) => a.patch,
};
