import { dirname, join, relative, sep } from 'node:path';
import { inRoot } from './project.js';

/** Under each of these parents, a folder may import only those before it. So no two import each other. */
const LAYERS = {
  src: 'engine ingest runtime server cli',
  'src/cli': 'output gate sources reports commands',
  'src/engine': `
    base kubernetes contract headline model cel operators providers commands devices admission scheduler views
    cost loading simulation agreement autoscalers forecast questions`,
  'src/engine/admission': 'pod-security learned policies objects',
  'src/engine/questions': `
    fixes packing drain hints fit resilience scale-down findings headroom scale-up upgrade migrate peak
    consolidate`,
  'src/engine/scheduler': 'framework matching shortlist volumes filters scores',
  'src/ingest': 'bundles chunks reduce text syntax',
  'src/server': `
    generated platform auth scrubbing clusters console health providers snapshots answers retention plans jobs
    questions capacity forecast inventory cost watches metrics fleet`,
  'src/server/platform': 'errors schema database workers http graphql',
};

/** Only the files right in `providers/` see inside a provider's folder. */
const PROVIDERS = 'src/engine/providers';

const foldersOf = (file) => relative(inRoot(), dirname(file)).split(sep);

/** Why `importer` may not import `imported`, if it may not. */
function faultOfImport(importer, imported) {
  const [from, to] = [foldersOf(importer), foldersOf(imported)];
  if (to.join('/').startsWith(`${PROVIDERS}/`) && !from.join('/').startsWith(PROVIDERS)) {
    return 'A provider shows only through the files of providers/.';
  }
  const fork = from.findIndex((folder, depth) => folder !== to[depth]);
  if (fork < 0 || to[fork] === undefined) return undefined;
  const parent = from.slice(0, fork).join('/');
  const rankOf = (folder) => LAYERS[parent]?.split(/\s+/).indexOf(folder) ?? -1;
  const unlisted = [from[fork], to[fork]].find((folder) => rankOf(folder) < 0);
  if (unlisted !== undefined) return `Give ${parent}/${unlisted} its place in scripts/lib/layers.js.`;
  return rankOf(to[fork]) < rankOf(from[fork]) ? undefined : `${parent}/${from[fork]} may not import ${to[fork]}.`;
}

/** The ESLint rule. */
export const layers = {
  create(context) {
    function check({ source }) {
      if (!source?.value?.startsWith('.')) return;
      const message = faultOfImport(context.filename, join(dirname(context.filename), source.value));
      if (message !== undefined) context.report({ node: source, message });
    }
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};
