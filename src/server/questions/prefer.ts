/**
 * How many seconds a client would wait for an answer before it takes a job instead; undefined if it wants no job.
 * RFC 7240: `respond-async` gives 0, and `respond-async, wait=5` gives 5. What is not understood is passed over.
 */
export function patienceIn(prefer = ''): number | undefined {
  const preferences = prefer.split(',').map((each) => each.replace(/;.*/s, '').trim());
  if (!preferences.some((each) => each.toLowerCase() === 'respond-async')) return undefined;
  const [wait = '0'] = preferences.flatMap((each) => /^wait\s*=\s*"?(\d+)"?$/i.exec(each)?.[1] ?? []);
  return Number(wait);
}
