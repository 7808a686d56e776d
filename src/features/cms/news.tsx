import { Box, Flex, Image, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { content } from '@/domain/cms/content';
import { publicCalls } from '@/domain/cms/public';
import { chinaDate } from '@/domain/values/dates';
import { pathTo } from '@/ui/feature';
import { Pager } from '@/ui/list/pager';
import { useUrlState } from '@/ui/list/use-list';
import { Page, Panel, TextLink } from '@/ui/page';
import { RichText } from '@/ui/rich-text/rich-text';
import { Empty, Loaded } from '@/ui/states';
import { readId, useRecordId } from '@/ui/use-record';
import { useViewer } from '@/ui/viewer';
import { ArticleView } from './article-view';
import { newsPaths } from './paths';

// A partner reads what the website does, through the same calls.

export function NewsList(): ReactNode {
  const state = useUrlState(10);
  const tenant = String(useViewer().tenant.id);
  const page = { tenant, skipCount: (state.page - 1) * state.pageSize, maxResultCount: state.pageSize };
  return (
    <Page narrow>
      <Panel p={0}>
        <Loaded query={useQuery(query(publicCalls.articles, page))}>
          {({ items, totalCount }) => (
            <>
              {totalCount === 0 && <Empty title="基金会还没有发布文章" />}
              <ul>
                {items.map(({ id, title, summary, category, publishTime, titleImage }) => (
                  <Flex as="li" key={id} gap={4} p={4} borderBottomWidth={1} borderColor="border.muted">
                    <Box flex={1} minW={0} overflowWrap="anywhere">
                      <TextLink to={pathTo(newsPaths.detail, id)} fontSize="md" fontWeight="medium">
                        {title}
                      </TextLink>
                      <Text lineClamp={2} my={1}>
                        {summary}
                      </Text>
                      <Text color="fg.muted" fontSize="xs">
                        {category.displayName} · {chinaDate(publishTime)}
                      </Text>
                    </Box>
                    {titleImage && <Image src={titleImage.thumbnailUrl} alt="" width={28} height={20} rounded="l2" />}
                  </Flex>
                ))}
              </ul>
              <Pager state={state} total={totalCount} />
            </>
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}

export function NewsPage(): ReactNode {
  const [id, tenant] = [String(useRecordId(content) ?? readId(content)), String(useViewer().tenant.id)];
  return (
    <Page narrow>
      <Loaded query={useQuery(query(publicCalls.article, { tenant, id }, { quiet: true }))}>
        {(article) => (
          <ArticleView
            title={article.title}
            byline={[article.category.displayName, article.author]}
            time={article.publishTime}
            imageUrl={article.titleImage?.url}
          >
            <RichText html={article.content} filesAt={`/api/public/${tenant}/files/`} />
          </ArticleView>
        )}
      </Loaded>
    </Page>
  );
}
