/** Socket errors; SQLSTATE's classes of connection, resource and shutdown errors; Prisma's connection errors. */
const OUTAGE_CODE =
  /^(ECONN\w+|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN|08\w{3}|53\d{3}|57P0\d|25006|P10(01|02|08|17)|P2024|P2037)$/;
const OUTAGE_KIND = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections)$/;
/** pg gives these no code. */
const OUTAGE_MESSAGE =
  /Connection terminated|timeout exceeded when trying to connect|is not queryable|Query read timeout|Unable to start a transaction/;

/** Prisma wraps the driver's error in several layers, which differ by the kind of query. */
const WRAPPERS = ['cause', 'meta', 'driverAdapterError'];

/** Whether an error means that the database cannot be reached, rather than that a query is wrong. */
export function isDatabaseOutage(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const matches = (key: string, pattern: RegExp): boolean => pattern.test(String(Reflect.get(error, key)));
  return (
    matches('code', OUTAGE_CODE) ||
    matches('originalCode', OUTAGE_CODE) ||
    matches('kind', OUTAGE_KIND) ||
    matches('message', OUTAGE_MESSAGE) ||
    WRAPPERS.some((key) => isDatabaseOutage(Reflect.get(error, key)))
  );
}
