import { z } from 'zod';
import { baiduMap, getPlaceSuggestion, type Place } from '@/domain/services/places';
import { stagedRoute, type Route } from '../http/route';
import { conflict } from '../refusal';
import { addressAt, ask, readReply, remark } from './ask';
import { requireAccount, settingsRoutes, type Account } from './settings';

const BAIDU = baiduMap.label;
const PROBLEMS: Record<number, string> = {
  200: '不认识这个 AK',
  210: '不接受本服务器的 IP，请把它加入应用的白名单',
  240: '的这个应用没有开通地点检索',
  302: '今天的配额已用完',
};

const text = z.string().catch('');
const places = z
  .array(
    z.object({
      name: text,
      city: text,
      district: text,
      address: text,
      location: z.object({ lng: z.number(), lat: z.number() }).nullable().catch(null),
    }),
  )
  .optional();
// Baidu's documents give the list under both names.
const answer = z.object({ status: z.int(), message: text, result: places.catch(undefined), results: places });

async function suggest(
  { key, region, apiBase, fence }: Account<typeof baiduMap.fields>,
  query: string,
): Promise<Place[]> {
  const asked = { query, region, city_limit: 'true', output: 'json', ret_coordtype: 'gcj02ll', ak: key };
  const url = addressAt(apiBase ?? 'https://api.map.baidu.com', '/place/v2/suggestion', asked);
  const { status, message, result, results } = readReply(BAIDU, await ask(BAIDU, url, { fence }), answer);
  if (status !== 0)
    throw conflict(BAIDU + (PROBLEMS[status] ?? `拒绝了请求（状态码 ${status}）`) + remark(message, [key]));
  return (result ?? results ?? [])
    .filter(({ name }) => name)
    .map(({ name, city, district, address, location }) => ({
      name,
      address: address || city + district,
      location: location && `${location.lng.toFixed(6)},${location.lat.toFixed(6)}`,
    }));
}

export const placeRoutes: Route[] = [
  ...settingsRoutes(baiduMap, async (account) => {
    await suggest(account, '公园');
  }),
  stagedRoute(getPlaceSuggestion, 'signedIn', async ({ transact, input }) => ({
    items: await suggest(await transact((context) => requireAccount(context, baiduMap)), input.query),
  })),
];
