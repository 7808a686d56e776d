import { useQuery } from '@tanstack/react-query';
import { loadChunk } from '@/api/chunks';
import { ONCE } from '@/api/queries';
import { languageOf, type Language } from '@/domain/identity/user';
import { usePreference } from '@/ui/preferences';
import { useViewer } from '@/ui/viewer';

/** The saved setting, then the browser's language, else English. */
export function useLanguage(): Language {
  const wishes = [useViewer().user.language, usePreference('language'), navigator.language];
  return wishes.map(languageOf).find(Boolean) ?? 'en';
}

/** Names a menu entry in the viewer's language. Someone who reads Chinese never loads the translations. */
export function useMenuLabel(): (name: string, displayName: string) => string {
  const lng = useLanguage();
  const { data: i18n } = useQuery({
    queryKey: ['translations'],
    queryFn: async () => (await loadChunk(() => import('../i18n'))).i18n,
    enabled: lng !== 'zh',
    ...ONCE,
  });
  return (name, displayName) => (i18n?.exists(name, { lng }) ? i18n.t(name, { lng }) : displayName);
}
