import { once } from 'node:events';
import { createServer, request, type Server } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { pipeline } from 'node:stream';
import { afterAll, beforeAll, beforeEach } from '@jest/globals';

export async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** A proxy that finds every host on loopback, so that a name under `.invalid` can be reached through it alone. */
export function useProxy() {
  const proxy = { url: '', hosts: new Set<string>() };
  const server = createServer((incoming, response) => {
    const { hostname, port, pathname, search } = new URL(incoming.url ?? '');
    proxy.hosts.add(hostname);
    const { method, headers } = incoming;
    const options = { host: '127.0.0.1', port, path: pathname + search, method, headers };
    incoming.pipe(request(options, (reply) => reply.pipe(response.writeHead(reply.statusCode ?? 0, reply.headers))));
  }).on('connect', ({ url }, socket) => {
    const { hostname, port } = new URL(`http://${url}`);
    proxy.hosts.add(hostname);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(Number(port), '127.0.0.1'), socket, () => undefined);
  });
  beforeAll(async () => void (proxy.url = `http://127.0.0.1:${await listen(server)}`));
  beforeEach(() => proxy.hosts.clear());
  afterAll(() => server.close().closeAllConnections());
  return proxy;
}
