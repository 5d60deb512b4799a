// Mirrors libpq: src/interfaces/libpq/fe-connect.c for the modes, and fe-secure-openssl.c for the files.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { StartupError } from '../errors/startup-error.js';
import type { DatabaseUrl } from './database-url.js';

/** How a connection is protected: not at all, by TLS alone, with the issuer checked, or with the host's name too. */
export type Protection = 'plain' | 'encrypted' | 'verify-ca' | 'verify-full';

/** As `sslrootcert`, it means the authorities that Node trusts. */
const SYSTEM = 'system';
const DEFAULT_FILES = {
  sslrootcert: 'root.crt',
  sslcrl: 'root.crl',
  sslcert: 'postgresql.crt',
  sslkey: 'postgresql.key',
} as const;
/** pg's own `ssl` parameter, as an `sslmode`. */
const SSL_SWITCH = new Map(
  Object.entries({ true: 'require', 1: 'require', false: 'disable', 0: 'disable', 'no-verify': 'no-verify' }),
);

const UNTRUSTED = /CERT(?!_ALTNAME)|UNABLE_TO_VERIFY/;

function pathOf(url: DatabaseUrl, name: keyof typeof DEFAULT_FILES): string | undefined {
  const byDefault = join(homedir(), '.postgresql', DEFAULT_FILES[name]);
  return url.setting(name) ?? (existsSync(byDefault) ? byDefault : undefined);
}

function contentOf(url: DatabaseUrl, name: keyof typeof DEFAULT_FILES): Buffer | undefined {
  const path = pathOf(url, name);
  try {
    return path === undefined || path === SYSTEM ? undefined : readFileSync(path);
  } catch (cause) {
    throw new StartupError(`Cannot read the database's ${name}. ${String(cause)}`, { cause });
  }
}

function modeOf(url: DatabaseUrl): string | undefined {
  return url.stated.get('sslmode') ?? SSL_SWITCH.get(url.stated.get('ssl') ?? '') ?? url.setting('sslmode');
}

/**
 * Whether release 0.1.0 checked the issuer and the name, as pg does wherever TLS is asked for. Such a URL goes on doing
 * so, even where psql would check less, until it says `uselibpqcompat=true` beside its `sslmode`.
 */
function hasAlwaysVerified(url: DatabaseUrl): boolean {
  const { stated } = url;
  const mode = stated.get('sslmode');
  if (mode !== undefined) return !['disable', 'no-verify'].includes(mode) && stated.get('uselibpqcompat') !== 'true';
  const namesFile = ['sslrootcert', 'sslcert', 'sslkey'].some((name) => stated.has(name));
  if (namesFile || stated.get('sslnegotiation') === 'direct') return true;
  return ['prefer', 'require', 'verify-ca'].includes(modeOf(url) ?? '');
}

/** The ways to connect over TCP, in the order in which they are tried. */
export function protectionsOf(url: DatabaseUrl): Protection[] {
  if (hasAlwaysVerified(url)) return ['verify-full'];
  const root = pathOf(url, 'sslrootcert');
  const mode = modeOf(url) ?? (root === SYSTEM ? 'verify-full' : 'prefer');
  if (mode === 'disable') return ['plain'];
  if (mode === 'no-verify') return ['encrypted'];
  // Anyone can have a certificate from a public authority, so there the issuer proves nothing without the name.
  if (mode === 'verify-full' || root === SYSTEM) return ['verify-full'];
  if (mode === 'verify-ca') return [root === undefined ? 'verify-full' : 'verify-ca'];
  const tls = root === undefined ? 'encrypted' : 'verify-ca';
  if (mode === 'require') return [tls];
  if (mode === 'prefer') return [tls, 'plain'];
  if (mode === 'allow') return ['plain', tls];
  throw new StartupError(
    `The sslmode "${mode}" is none of disable, allow, prefer, require, verify-ca and verify-full.`,
  );
}

export function tlsOptionsOf(url: DatabaseUrl, protection: Protection): ConnectionOptions | false {
  if (protection === 'plain') return false;
  const identity = {
    cert: contentOf(url, 'sslcert'),
    key: contentOf(url, 'sslkey'),
    passphrase: url.stated.get('sslpassword'),
  };
  if (protection === 'encrypted') return { ...identity, rejectUnauthorized: false };
  const trust = { ...identity, ca: contentOf(url, 'sslrootcert'), crl: contentOf(url, 'sslcrl') };
  return protection === 'verify-ca' ? { ...trust, checkServerIdentity: () => undefined } : trust;
}

/** The way out of a failed handshake; empty for any other error. */
export function tlsAdviceFor(error: unknown): string {
  const code = (error as NodeJS.ErrnoException).code ?? '';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return "Use a host name that the certificate has, or check only its issuer: give the CA's file as sslrootcert or PGSSLROOTCERT, with sslmode=verify-ca&uselibpqcompat=true.";
  }
  if (!UNTRUSTED.test(code)) return '';
  return "Give the file of the CA that signed the server's certificate as sslrootcert in DATABASE_URL, or as PGSSLROOTCERT. To encrypt without verifying, set sslmode=no-verify.";
}
