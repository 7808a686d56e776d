import { z } from 'zod';
import { stages } from '../projects/enums';
import { pictureSize } from '@/domain/files/attachments';
import { appCall, callUnder, download } from '@/domain/wire/call';
import { enumOf, listOf, pageOf, paging, uuid } from '@/domain/wire/params';
import { contentKinds } from './category';

// What a foundation's website may read. These shapes are written out, so that a new field is never public by accident.

const picture = z.object({ url: z.string(), thumbnailUrl: z.string() });
export type PublicPicture = z.output<typeof picture>;

const teaser = z.object({
  id: z.string(),
  title: z.string(),
  summary: z.string(),
  author: z.string().nullable(),
  category: z.object({ code: z.string(), displayName: z.string() }),
  titleImage: picture.nullable(),
  publishTime: z.string(),
  isSticky: z.boolean(),
  praiseCount: z.int(),
});
export type Teaser = z.output<typeof teaser>;

const publicCategory = z.object({
  code: z.string(),
  displayName: z.string(),
  kind: enumOf(contentKinds),
  parentCode: z.string().nullable(),
});
const slides = listOf(
  z.object({ id: z.string(), displayName: z.string(), link: z.string().nullable(), image: picture }),
);
const link = z.object({ id: z.string(), name: z.string(), link: z.string(), logo: picture.nullable() });
const publicAlbum = z.object({ id: z.string(), name: z.string(), photoCount: z.int(), cover: picture });
const publicPhoto = z.object({ id: z.string(), name: z.string(), image: picture });

const publicProject = z.object({
  id: z.string(),
  displayName: z.string(),
  seriesTitle: z.string().nullable(),
  stage: enumOf(stages),
  startDate: z.string(),
  endDate: z.string(),
  cover: picture.nullable(),
  summary: z.string().describe('HTML'),
  results: z.string().describe('HTML'),
});

const call = callUnder('/api/public/:tenant');
const site = z.object({ tenant: z.string().describe("The tenant's name or id") });
const one = site.extend({ id: uuid });
const { sorting: _fixed, ...page } = paging(100);
const articleFilters = {
  categoryCode: z.string().optional().describe('With the categories below it'),
  keyword: z.string().max(100).optional(),
  publishYear: z.int32().optional(),
  noContainsId: uuid.optional(),
};

export const publicCalls = {
  categories: call('GET', 'categories', site, listOf(publicCategory)),
  articles: call('GET', 'articles', site.extend({ ...articleFilters, ...page }), pageOf(teaser)),
  article: call('GET', 'articles/:id', one, teaser.extend({ content: z.string().describe('HTML') })),
  praise: call('POST', 'articles/:id/praise', one, z.object({ praiseCount: z.int() })),
  swipers: call('GET', 'swipers/:anchorName', site.extend({ anchorName: z.string() }), slides),
  links: call('GET', 'links', site, listOf(link)),
  albums: call('GET', 'albums', site.extend(page), pageOf(publicAlbum)),
  photos: call('GET', 'albums/:id/photos', one.extend(page), pageOf(publicPhoto)),
  projects: call('GET', 'projects', site.extend(page), pageOf(publicProject)),
  project: call('GET', 'projects/:id', one, publicProject),
  file: call('GET', 'files/:id', one.extend({ size: pictureSize.optional() }), download),
};

export const getSwiperListByAnchor = appCall('Swiper')(
  'GET',
  'GetSwiperListByAnchor',
  z.object({ anchorName: z.string() }),
  slides,
);
