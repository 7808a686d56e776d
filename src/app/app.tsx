import { useSelector } from '@xstate/react';
import { useEffect, type ReactNode } from 'react';
import { RouterProvider } from 'react-router-dom';
import { bus } from '@/api/bus';
import { credentials } from '@/api/client';
import { followLiveEvents } from '@/api/live';
import { refreshOnEvents } from '@/api/queries';
import type { SessionActor } from '@/machines/session/session';
import { HomePanels, ProjectTabs, RecordViews, Screens } from '@/ui/feature';
import { mount } from './providers';
import { homePanels, projectTabs, recordViews, screens } from './features';
import { startRouter, type Router } from './router';
import { SessionContext } from './shell/session';

/** The screens exist only while the session machine says signed in, so nothing stays on view after a sign-out. */
function App({ session, router }: { session: SessionActor; router: Router }): ReactNode {
  const token = useSelector(session, (snapshot) =>
    snapshot.matches('signedIn') ? snapshot.context.token?.accessToken : undefined,
  );

  useEffect(() => (token ? followLiveEvents(token) : undefined), [token]);
  return (
    <SessionContext value={session}>
      <RecordViews value={recordViews}>
        <HomePanels value={homePanels}>
          <ProjectTabs value={projectTabs}>
            <Screens value={screens}>
              {token ? <RouterProvider router={router} /> : <div className="gate-progress" />}
            </Screens>
          </ProjectTabs>
        </HomePanels>
      </RecordViews>
    </SessionContext>
  );
}

export function mountApp(session: SessionActor): void {
  const keepToken = (): void => void (credentials.token = session.getSnapshot().context.token?.accessToken);
  keepToken();
  session.subscribe(keepToken);
  bus.on('tokenRefused', () => session.send({ type: 'Refused' }));
  refreshOnEvents();

  mount(<App session={session} router={startRouter()} />);
}
