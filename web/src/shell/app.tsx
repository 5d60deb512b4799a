import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { request } from '../api/client.js';
import { loadPages } from '../api/pages.js';
import { type Change, type Scope, ScopeContext } from '../api/scope.js';
import { isBackFromSso, watchSession } from '../api/session.js';
import { type Loaded, useLoad } from '../api/use-query.js';
import { ShellDocument, type ShellQuery } from '../generated/graphql.js';
import { Await, Empty, ErrorNotice, Loading } from '../ui/states.js';
import { PlanView } from '../views/plans/plan-view.js';
import { fromDrop } from '../views/upload/picked-files.js';
import { UploadStatus } from '../views/upload/upload-status.js';
import { UploadView } from '../views/upload/upload-view.js';
import { UploadsContext, useUploadState } from '../views/upload/use-uploads.js';
import { MayAdminister, MayStore, mayStore, rolesOn } from './access.js';
import { Header } from './header.js';
import { Navigation } from './navigation.js';
import { linkTo, type Route, useRoute } from './route.js';
import { ScopeBar } from './scope/scope-bar.js';
import { SignIn } from './sign-in.js';
import { useDroppedFiles } from './use-dropped-files.js';
import { VIEWS } from './views.js';

interface Shell {
  viewer: ShellQuery['viewer'];
  clusters: ShellQuery['clusters']['nodes'];
}

async function loadShell(signal: AbortSignal): Promise<Shell> {
  const { viewer, nodes } = await loadPages(Infinity, async (after) => {
    const page = await request(ShellDocument, { after }, signal);
    return { ...page.clusters, viewer: page.viewer };
  });
  return { viewer, clusters: nodes };
}

interface ViewProps {
  route: Route;
  shell: Shell;
  cluster?: string;
}

function View({ route, shell, cluster }: ViewProps): JSX.Element {
  const { view, id, params } = route;
  const [crash] = useErrorBoundary() as [Error | undefined, unknown];
  if (crash) return <ErrorNotice error={crash} onRetry={() => location.reload()} />;

  if (view === 'plans' && id) return <PlanView id={id} />;
  const known = shell.clusters.find(({ name }) => name === cluster);
  const filled = shell.clusters.flatMap(({ name, snapshot }) => (snapshot ? name : []));
  const upload = <UploadView cluster={cluster} filled={filled} />;
  if (view === 'upload') return upload;
  const found = VIEWS.find(({ path }) => path === view);
  if (!found) {
    return (
      <Empty title="There is no such page">
        <a href={linkTo('cluster')}>Go to the cluster</a>
      </Empty>
    );
  }
  const { needs, Page, ignoresChanges } = found;
  if (needs !== 'nothing' && cluster !== undefined && rolesOn(shell.viewer, cluster).length === 0) {
    return (
      <Empty title={`You have no access to ${cluster}`}>
        Your token or account is held to other clusters. Choose one of them above, or ask an administrator.
      </Empty>
    );
  }
  const isReady = needs === 'nothing' || (needs === 'cluster' ? known : known?.snapshot);
  if (!isReady) return upload;
  return (
    <>
      {needs === 'questions' && <ScopeBar route={route} takesChanges={!ignoresChanges} />}
      <Page cluster={cluster ?? ''} params={params} />
    </>
  );
}

/** A cluster, or its first snapshot, may have come since the list was loaded. */
function useFreshList(loaded: Loaded<Shell>, cluster: string | undefined, place: string): void {
  const { data, reload } = loaded;
  const isMissing = data !== undefined && !data.clusters.some(({ name, snapshot }) => name === cluster && snapshot);
  const checkedAt = useRef(place);
  useLayoutEffect(() => {
    if (isMissing && checkedAt.current !== place) reload();
    checkedAt.current = place;
  }, [isMissing, place, reload]);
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
  const place = `${route.view}/${route.id ?? route.params.toString()}`;
  useFreshList(loaded, cluster, place);
  const scope = useScopeOf(cluster ?? '', route);
  const [isMenuOpen, setIsMenuOpen] = useState(false);
  const uploads = useUploadState(loaded.reload);
  useDroppedFiles((transfer) => {
    uploads.pick(fromDrop(transfer));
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
              <MayAdminister.Provider value={rolesOn(shell.viewer, cluster).includes('ADMIN')}>
                <UploadsContext.Provider value={uploads}>
                  <main>
                    <div class="upload-news">
                      <UploadStatus />
                    </div>
                    {loaded.loading ? <Loading /> : <View key={place} route={route} shell={shell} cluster={cluster} />}
                  </main>
                </UploadsContext.Provider>
              </MayAdminister.Provider>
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
