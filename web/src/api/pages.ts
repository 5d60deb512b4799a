interface Page {
  nodes: unknown[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** The last of the first `count` pages of a list, holding the nodes of them all. */
export async function loadPages<Each extends Page>(
  count: number,
  load: (after: string | null) => Promise<Each>,
): Promise<Each> {
  let page = await load(null);
  for (let loaded = 1; loaded < count && page.pageInfo.hasNextPage; loaded++) {
    const next = await load(page.pageInfo.endCursor);
    page = { ...next, nodes: [...page.nodes, ...next.nodes] };
  }
  return page;
}
