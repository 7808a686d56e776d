import { QueryClient, type UseQueryOptions } from '@tanstack/react-query';
import type { Call, InputOf, OutputOf } from '@/domain/wire/call';
import { bus } from './bus';
import { request, serviceOf } from './client';

const BATCH_MS = 150;
/** These decide names, rights and menus, which show on every screen. */
const SEEN_EVERYWHERE = ['User', 'Role', 'PermissionDefinition', 'TenantSettings', 'OrganizationUnit'];

export const queryClient = new QueryClient({
  // With the default mode a dropped network would leave a save waiting in silence.
  defaultOptions: {
    queries: { retry: false, staleTime: 5000, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** Query options for a call. Its key starts with the service, which is what the bus names; `alsoOn` names others that change its answer. */
export function query<C extends Call>(
  call: C,
  input: InputOf<C>,
  { quiet = false, alsoOn = [] as readonly string[] } = {},
): UseQueryOptions<OutputOf<C>> {
  return {
    queryKey: [serviceOf(call.path), call.path, input],
    meta: { alsoOn },
    queryFn: ({ signal }) => request(call, input, { signal, quiet }),
  };
}

/** For an answer that is asked afresh each time its screen opens, and that no event may replace while it is open. */
export const ONCE = { staleTime: 'static', gcTime: 0 } as const;

/** The one subscriber that turns events into fresh data. A burst of events costs one refetch. */
export function refreshOnEvents(): void {
  const changed = new Set<string>();
  function refresh(): void {
    const services = [...changed, 'AuditInbox', 'Desk'];
    changed.clear();
    const isEverything = services.some((service) => service === '*' || SEEN_EVERYWHERE.includes(service));
    void queryClient.invalidateQueries({
      predicate: ({ queryKey, meta }) =>
        isEverything || [queryKey[0], meta?.alsoOn].flat().some((name) => services.includes(String(name))),
    });
  }
  function note(service: string): void {
    if (service === 'FormCache') return;
    if (changed.size === 0) setTimeout(refresh, BATCH_MS);
    changed.add(service);
  }
  for (const event of ['dataCreated', 'dataUpdated', 'dataDeleted', 'actionCompleted'] as const) bus.on(event, note);
  bus.on('reconnected', () => note('*'));
}

/** After a write, so that the next screen never starts from what was there before it. */
export const refreshService = (service: string): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: [service] });
