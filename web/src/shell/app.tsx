import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { request } from '../api/client.js';
import { isBackFromSso, watchSession } from '../api/session.js';
import { useLoad } from '../api/use-query.js';
import { ShellDocument, type ShellQuery } from '../generated/graphql.js';
import { Await, Empty, ErrorNotice, Loading } from '../ui/states.js';
import { ClusterView } from '../views/cluster/cluster-view.js';
import { type Dump, UploadView } from '../views/cluster/upload-view.js';
import { DrainView } from '../views/drain/drain-view.js';
import { UpgradeView } from '../views/drain/upgrade-view.js';
import { FitView } from '../views/fit/fit-view.js';
import { MaxPodsView } from '../views/max-pods/max-pods-view.js';
import { PlanView } from '../views/plans/plan-view.js';
import { PlansView } from '../views/plans/plans-view.js';
import { MayStore, mayStore } from './access.js';
import { Header, TABS } from './header.js';
import { linkTo, type Route, useRoute } from './route.js';
import { SignIn } from './sign-in.js';
import { useDroppedFile } from './use-dropped-file.js';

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

  if (view === 'max-pods') return <MaxPodsView />;
  if (view === 'plans' && id) return <PlanView id={id} />;
  if (view !== 'upload' && !TABS.has(view)) {
    return (
      <Empty title="There is no such page">
        <a href={linkTo('cluster')}>Go to the cluster</a>
      </Empty>
    );
  }
  const known = shell.clusters.find(({ name }) => name === cluster);
  if (view === 'plans' && known) return <PlansView cluster={known.name} />;
  if (view === 'upload' || !known?.snapshot) {
    return <UploadView cluster={cluster} isFirst={!known?.snapshot} {...dump} />;
  }
  if (view === 'fit') return <FitView cluster={known.name} />;
  if (view === 'drain') return <DrainView cluster={known.name} node={params.get('node')} />;
  if (view === 'upgrade') return <UpgradeView cluster={known.name} />;
  return <ClusterView cluster={known.name} />;
}

function Console(): JSX.Element {
  const route = useRoute();
  const loaded = useLoad(loadShell);
  const cluster = route.params.get('cluster') ?? loaded.data?.clusters[0]?.name;
  const [file, setFile] = useState<File>();
  useDroppedFile((dropped) => {
    setFile(dropped);
    if (route.view !== 'upload') location.assign(linkTo('upload', { cluster }));
  });
  const title = [TABS.get(route.view), cluster, 'Stowage'].filter(Boolean).join(' · ');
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
          />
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
