import { createInstance } from 'i18next';
import { menu } from '@/domain/catalog/menu';
import { joinedGroups, nameOfGathering, tabSets } from '@/domain/catalog/menu-layout';
import { everyPage } from '@/domain/pages/page';

const gathered = [...joinedGroups, ...tabSets].map((each) => ({ name: nameOfGathering(each), names: each.names }));
const labelled = [...everyPage(menu), ...gathered];

// The menu's labels by permission name. In Chinese, and for entries that a foundation adds, it shows the entry's own.
const column = (index: number) => ({
  translation: Object.fromEntries(labelled.flatMap(({ name, names }) => (names ? [[name, names[index]]] : []))),
});

export const i18n = createInstance({
  resources: { en: column(0), es: column(1), ja: column(2) },
  fallbackLng: false,
  keySeparator: false,
  nsSeparator: false,
  interpolation: { escapeValue: false },
});
void i18n.init();
