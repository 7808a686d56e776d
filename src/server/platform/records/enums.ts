import { enumCalls } from '@/domain/records/enums';
import type { Choices } from '@/domain/records/fields';
import { route, type Route } from '../http/route';
import { Refusal } from '../refusal';

export function enumRoutes(enums: Readonly<Record<string, Choices>>): Route[] {
  const all = Object.entries(enums).map(([typeName, choices]) => ({
    typeName,
    values: Object.entries(choices).map(([name, displayName]) => ({ name, value: name, displayName })),
  }));
  return [
    route(enumCalls.getValues, 'signedIn', async (_context, input) => {
      const found = all.find(({ typeName }) => typeName.toLowerCase() === input.typeName.toLowerCase());
      if (!found) throw new Refusal(404, `没有“${input.typeName}”这个枚举`);
      return found.values;
    }),
    route(enumCalls.getAllEnums, 'signedIn', async (_context, { filter = '' }) =>
      all.filter(({ typeName }) => typeName.toLowerCase().includes(filter.toLowerCase())),
    ),
    route(enumCalls.getAppEnums, 'signedIn', async () =>
      Object.fromEntries(all.map(({ typeName, values }) => [typeName, values])),
    ),
  ];
}
