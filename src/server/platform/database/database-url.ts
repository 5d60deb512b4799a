import type { ClientConfig } from 'pg';
import type { Environment } from '../config.js';
import { StartupError } from '../errors/startup-error.js';

/** libpq's parameters that pg reads otherwise or not at all, each with the variable that stands in for it. */
const VARIABLES = {
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslcrl: 'PGSSLCRL',
  sslnegotiation: 'PGSSLNEGOTIATION',
  channel_binding: 'PGCHANNELBINDING',
  connect_timeout: 'PGCONNECT_TIMEOUT',
} as const;
const WITHHELD_FROM_PG = new Set([...Object.keys(VARIABLES), 'ssl', 'sslpassword', 'uselibpqcompat']);

/** What libpq acts on, and Stowage cannot. */
const UNSUPPORTED = [
  'gssencmode',
  'hostaddr',
  'passfile',
  'require_auth',
  'requirepeer',
  'service',
  'ssl_max_protocol_version',
  'ssl_min_protocol_version',
  'sslcrldir',
  'target_session_attrs',
];

const DEFAULT_CONNECT_SECONDS = 5;

/** `DATABASE_URL`, with the variables that psql would read beside it. */
export class DatabaseUrl {
  /** The URL's own parameters. */
  readonly stated: ReadonlyMap<string, string>;
  private readonly connectionString: string;

  constructor(
    url: string,
    private readonly environment: Environment,
  ) {
    const [, server = '', path = '', query = ''] = /^(\w+:\/\/[^/?]*)([^?]*)\??(.*)$/s.exec(url) ?? [];
    if (/,[^@]*$/.test(server)) {
      throw new StartupError('DATABASE_URL lists several hosts. Give one name that leads to the primary.');
    }
    this.stated = new Map([...new URLSearchParams(query)].filter(([, value]) => value !== ''));
    const database = this.stated.get('dbname');
    const passedOn = query.split('&').filter((pair) => !WITHHELD_FROM_PG.has(pair.replace(/=.*/s, '')));
    this.connectionString = `${server}${database === undefined ? path : `/${database}`}?${passedOn.join('&')}`;
  }

  setting(name: keyof typeof VARIABLES): string | undefined {
    const variable = this.environment[VARIABLES[name]];
    return this.stated.get(name) ?? (variable === '' ? undefined : variable);
  }

  get ignoredParameters(): string[] {
    return UNSUPPORTED.filter((name) => this.stated.has(name));
  }

  /** All that pg needs, apart from TLS. */
  get clientConfig(): ClientConfig {
    const seconds = Number(this.setting('connect_timeout') ?? DEFAULT_CONNECT_SECONDS);
    if (!Number.isFinite(seconds)) throw new StartupError('connect_timeout must be a number of seconds.');
    return {
      connectionString: this.connectionString,
      connectionTimeoutMillis: Math.max(seconds, 0) * 1000,
      enableChannelBinding: (this.setting('channel_binding') ?? 'disable') !== 'disable',
      sslnegotiation: this.setting('sslnegotiation') === 'direct' ? 'direct' : 'postgres',
      application_name: this.environment.PGAPPNAME ?? 'stowage',
      keepAlive: true,
      query_timeout: 120_000,
    };
  }
}
