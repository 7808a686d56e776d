import type { RouteObject } from 'react-router-dom';
import { loadChunk } from '@/api/chunks';
import type { Screen } from '@/ui/feature';

export function routeOf(screen: Screen): RouteObject {
  return { path: screen.path, handle: screen, lazy: async () => ({ Component: await loadChunk(screen.load) }) };
}
