import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { NextFunction, Request, Response } from 'express';

/** Named indirectly, since the package's types would bring the DOM's into all server code. */
const RENDERER = '@graphql-yoga/render-graphiql';

const FIRST_QUERY = `# A token goes under Headers:
# {"Authorization": "Bearer …"}
{
  drain(
    cluster: "demo"
    nodes: ["general-1"]
    ignoreDaemonSets: true
  ) {
    outcome
    durationSeconds
    workloads {
      name
      minReady
    }
  }
}
`;

/** GraphiQL with all its assets in one page of 9 MB, which is why it is loaded late and kept packed. */
async function renderPage(): Promise<Buffer> {
  const { renderGraphiQL } = (await import(RENDERER)) as { renderGraphiQL: (options: object) => string };
  const html = renderGraphiQL({ title: 'Stowage GraphQL', endpoint: '/graphql', defaultQuery: FIRST_QUERY });
  return promisify(gzip)(html);
}

let page: Promise<Buffer> | undefined;

/** Shows a browser that opens /graphql an explorer that needs no network. The page itself holds no data. */
export async function explorer(request: Request, response: Response, next: NextFunction): Promise<void> {
  if (request.method !== 'GET' || request.accepts('json', 'html') !== 'html') {
    next();
    return;
  }
  const packed = await (page ??= renderPage());
  response.type('html').vary('Accept').vary('Accept-Encoding');
  if (request.acceptsEncodings('gzip')) response.set('Content-Encoding', 'gzip').send(packed);
  else response.send(await promisify(gunzip)(packed));
}
