import type { Dispatcher } from 'undici';
import { CliError, type Session } from '../session.js';

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** What sends a request by way of the environment's proxy, if it names one. As with kubectl, loopback never takes it. */
export async function proxyFor({ protocol, hostname }: URL, session: Session): Promise<Dispatcher | undefined> {
  const variable = (name: string): string | undefined => session.variable(name) ?? session.variable(name.toLowerCase());
  const name = protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const value = variable(name);
  if (value === undefined || LOOPBACK.test(hostname)) return undefined;
  const proxy = value.includes('://') ? value : `http://${value}`;
  // The value may hold a password, so the message leaves it out.
  if (!URL.canParse(proxy)) throw new CliError(`${name} must be an address such as http://proxy.example:3128`);
  const { EnvHttpProxyAgent } = await import('undici');
  const noProxy = variable('NO_PROXY') ?? '';
  // Many proxies open tunnels to port 443 alone, so plain HTTP is forwarded.
  return new EnvHttpProxyAgent({ httpProxy: proxy, httpsProxy: proxy, noProxy, proxyTunnel: false });
}
