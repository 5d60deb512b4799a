import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { request } from '../api/client.js';
import { type Change, type Scope, ScopeContext } from '../api/scope.js';
import { isBackFromSso, watchSession } from '../api/session.js';
import { useLoad } from '../api/use-query.js';
import { ShellDocument, type ShellQuery } from '../generated/graphql.js';
import { Await, Empty, ErrorNotice, Loading } from '../ui/states.js';
import { type Dump, UploadView } from '../views/cluster/upload-view.js';
import { PlanView } from '../views/plans/plan-view.js';
import { MayStore, mayStore } from './access.js';
import { Header } from './header.js';
import { Navigation } from './navigation.js';
import { linkTo, type Route, useRoute } from './route.js';
import { SignIn } from './sign-in.js';
import { useDroppedFile } from './use-dropped-file.js';
import { VIEWS } from './views.js';

interface Shell {
  viewer: ShellQuery['viewer'];
  clusters: ShellQuery['clusters']['nodes'];
}

async function loadShell(signal: AbortSignal, after?: string | null): Promise<Shell> {
  const { viewer, clusters } = await request(ShellDocument, { after }, signal);
  const rest = clusters.pageInfo.hasNextPage ? (await loadShell(signal, clusters.pageInfo.endCursor)).clusters : [];
  return { viewer, clusters: [...clusters.nodes, ...rest] };
}

interface ViewProps {
  route: Route;
  shell: Shell;
  cluster?: string;
  dump: Dump;
}

function View({ route: { view, id, params }, shell, cluster, dump }: ViewProps): JSX.Element {
  const [crash] = useErrorBoundary() as [Error | undefined, unknown];
  if (crash) return <ErrorNotice error={crash} onRetry={() => location.reload()} />;

  if (view === 'plans' && id) return <PlanView id={id} />;
  const known = shell.clusters.find(({ name }) => name === cluster);
  const upload = <UploadView cluster={cluster} isFirst={!known?.snapshot} {...dump} />;
  if (view === 'upload') return upload;
  const found = VIEWS.find(({ path }) => path === view);
  if (!found) {
    return (
      <Empty title="There is no such page">
        <a href={linkTo('cluster')}>Go to the cluster</a>
      </Empty>
    );
  }
  const { needs, Page } = found;
  const isReady = needs === 'nothing' || (needs === 'cluster' ? known : known?.snapshot);
  return isReady ? <Page cluster={cluster ?? ''} params={params} /> : upload;
}

/** What-if changes name nodes and workloads, so each cluster has its own. */
function useScopeOf(cluster: string, { params }: Route): Scope {
  const [changes, setChanges] = useState<ReadonlyMap<string, readonly Change[]>>(new Map());
  return {
    cluster,
    snapshot: params.get('snapshot') ?? undefined,
    changes: changes.get(cluster) ?? [],
    setChanges: (next) => setChanges(new Map(changes).set(cluster, next)),
  };
}

function Console(): JSX.Element {
  const route = useRoute();
  const loaded = useLoad(loadShell);
  const cluster = route.params.get('cluster') ?? loaded.data?.clusters[0]?.name;
  const scope = useScopeOf(cluster ?? '', route);
  const [isMenuOpen, setIsMenuOpen] = useState(false);
  const [file, setFile] = useState<File>();
  useDroppedFile((dropped) => {
    setFile(dropped);
    if (route.view !== 'upload') location.assign(linkTo('upload', { cluster }));
  });
  const title = [VIEWS.find(({ path }) => path === route.view)?.label, cluster, 'Stowage'].filter(Boolean).join(' · ');
  useEffect(() => {
    document.title = title;
  }, [title]);

  return (
    <Await loaded={loaded}>
      {(shell) => (
        <MayStore.Provider value={mayStore(shell.viewer, route.view === 'upload' ? undefined : cluster)}>
          <Header
            view={route.view}
            cluster={cluster}
            clusters={shell.clusters.map(({ name }) => name)}
            viewer={shell.viewer.name}
            isMenuOpen={isMenuOpen}
            onMenu={() => setIsMenuOpen(!isMenuOpen)}
          />
          <ScopeContext.Provider value={scope}>
            <div class="frame">
              <Navigation current={route.view} isOpen={isMenuOpen} onFollow={() => setIsMenuOpen(false)} />
              <main>
                {loaded.loading ? (
                  <Loading />
                ) : (
                  <View
                    key={`${route.view}/${route.id ?? route.params.toString()}`}
                    route={route}
                    shell={shell}
                    cluster={cluster}
                    dump={{ file, onFile: setFile, onUploaded: loaded.reload }}
                  />
                )}
              </main>
            </div>
          </ScopeContext.Provider>
        </MayStore.Provider>
      )}
    </Await>
  );
}

export function App(): JSX.Element {
  const [isStranger, setIsStranger] = useState(isBackFromSso);
  useEffect(() => watchSession(() => setIsStranger(true)), []);
  return isStranger ? <SignIn onSignedIn={() => setIsStranger(false)} /> : <Console />;
}
