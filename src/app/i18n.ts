import { createInstance } from 'i18next';
import { menu } from '@/domain/catalog/menu';
import { everyPage } from '@/domain/pages/page';

// The menu's labels by permission name. In Chinese, and for entries that a foundation adds, it shows the entry's own.
const column = (index: number) => ({
  translation: Object.fromEntries(everyPage(menu).flatMap(({ name, names }) => (names ? [[name, names[index]]] : []))),
});

export const i18n = createInstance({
  resources: { en: column(0), es: column(1), ja: column(2) },
  fallbackLng: false,
  keySeparator: false,
  nsSeparator: false,
  interpolation: { escapeValue: false },
});
void i18n.init();
