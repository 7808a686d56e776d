import { Accordion, Highlight, Span, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { question, questionTopic, searchHelp } from '@/domain/help/question';
import { pathsOf } from '@/domain/pages/page';
import type { OutputOf } from '@/domain/wire/call';
import { SearchInput } from '@/ui/inputs/search-input';
import { LinkButton, Page, Panel } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { useMay } from '@/ui/viewer';

type Topic = OutputOf<typeof searchHelp>['items'][number];

/** A search opens what it found, and marks the words. */
function Answers({ topic: { name, questions }, words }: { topic: Topic; words: string[] }): ReactNode {
  const marked = (text: string): ReactNode =>
    words.length === 0 ? (
      text
    ) : (
      <Highlight query={words} ignoreCase matchAll styles={{ bg: 'yellow.subtle', color: 'fg', whiteSpace: 'inherit' }}>
        {text}
      </Highlight>
    );
  return (
    <Panel title={name} pb={2}>
      <Accordion.Root multiple defaultValue={words.length > 0 ? questions.map(({ id }) => id) : []}>
        {questions.map(({ id, title, answer }) => (
          <Accordion.Item key={id} value={id} borderColor="border.muted" _last={{ borderBottomWidth: 0 }}>
            <Accordion.ItemTrigger cursor="pointer" py={3} fontSize="sm">
              <Span flex={1}>{marked(title)}</Span>
              <Accordion.ItemIndicator />
            </Accordion.ItemTrigger>
            <Accordion.ItemContent>
              <Text pb={4} color="fg.muted" whiteSpace="pre-wrap" overflowWrap="anywhere">
                {marked(answer)}
              </Text>
            </Accordion.ItemContent>
          </Accordion.Item>
        ))}
      </Accordion.Root>
    </Panel>
  );
}

export function HelpCentre(): ReactNode {
  const [search, setSearch] = useSearchParams();
  const keyword = search.get('keyword') ?? '';
  const may = useMay(question);
  const found = useQuery({
    ...query(searchHelp, { keyword }, { alsoOn: [question.service, questionTopic.service] }),
    placeholderData: keepPreviousData,
  });
  const words = keyword.split(/\s+/).filter(Boolean);
  const nothing = keyword ? (
    <Empty icon={SearchX} title="没有找到相关的问题" hint="换一个说法试试，或直接联系基金会。" />
  ) : (
    <Empty title="还没有帮助内容" />
  );
  const addButton = may('Create') && (
    <LinkButton quiet to={pathsOf(question).create}>
      添加问题
    </LinkButton>
  );
  return (
    <Page narrow actions={addButton}>
      <SearchInput
        type="search"
        size="lg"
        bg="bg.panel"
        maxLength={100}
        aria-label="搜索帮助"
        placeholder="输入关键词，如：结算 发票"
        value={keyword}
        onSearch={(text) => setSearch(text ? { keyword: text } : {}, { replace: true })}
      />
      <Loaded query={found}>
        {({ items }) =>
          items.length === 0 ? (
            <Panel>{nothing}</Panel>
          ) : (
            items.map((topic) => <Answers key={topic.id + keyword} topic={topic} words={words} />)
          )
        }
      </Loaded>
    </Page>
  );
}
