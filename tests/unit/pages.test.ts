import { expect, test } from 'vitest';
import { recordViews, screens } from '@/app/features';
import { menu } from '@/domain/catalog/menu';
import { everyPage, pathsOf } from '@/domain/pages/page';
import { isApprovable } from '@/domain/records/declaration';
import { recordTypes } from '@/server/app/areas';
import { referenceListsOf, referencesOf, storedTypes } from '@/server/platform/schema/record-table';

const pages = everyPage(menu);
const twice = (all: string[]) => all.filter((one, index) => all.indexOf(one) !== index);

test('every entry of the menu leads to a screen', () => {
  expect(pages.filter(({ url }) => url && !screens.some(({ path }) => path === url))).toEqual([]);
});

test('every entry of the menu has its translations', () => {
  const shown = [...menu, ...pages.filter(({ url }) => url)];
  expect(shown.filter(({ names }) => !names?.every(Boolean)).map(({ name }) => name)).toEqual([]);
});

test('no permission, address or matter type is registered twice', () => {
  expect(twice(pages.map(({ name }) => name))).toEqual([]);
  expect(twice(screens.map(({ path }) => path))).toEqual([]);
  expect(twice(recordViews.map(({ record }) => record.approval!.matterType))).toEqual([]);
});

test('the inbox has a view of every approvable type that the server has', () => {
  const approvable = recordTypes.map(({ record }) => record).filter(isApprovable);
  expect(recordViews.map(({ record }) => record.name).toSorted()).toEqual(
    approvable.map(({ name }) => name).toSorted(),
  );
});

test('a reference by name leads to a table', () => {
  const targets = storedTypes().flatMap(({ record }) => [...referencesOf(record), ...referenceListsOf(record)]);
  const names = new Set(storedTypes().map(({ record }) => record.name));
  expect(targets.filter(([, to]) => !names.has(to))).toEqual([]);
});

test('a type that is not registered is named', () => {
  expect(() => pathsOf({ name: 'picnic' })).toThrow('picnic');
});
