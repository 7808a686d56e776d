import { Badge, Box, Flex, Link, Stack, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { annualProfile, DISCLOSURE, relatedParty } from '@/domain/finance/annual-records';
import {
  disclosureCalls,
  doneFields,
  dutyStandings,
  eventFields,
  type DisclosureDuty,
  type DutyStanding,
} from '@/domain/finance/disclosure';
import { donor } from '@/domain/finance/donor';
import { ratioRule } from '@/domain/finance/ratios';
import { pathsOf } from '@/domain/pages/page';
import { project } from '@/domain/projects/project';
import { dayLabel, daysBetween } from '@/domain/values/dates';
import { formatYuan } from '@/domain/values/money';
import { ON_POSTING } from '@/features/finance/books/on-posting';
import { Select } from '@/ui/controls/controls';
import { CommandDialog } from '@/ui/form/command-dialog';
import { Pager } from '@/ui/list/pager';
import { TabStrip } from '@/ui/list/tab-strip';
import { useUrlState } from '@/ui/list/use-list';
import { Confirm, DialogButton } from '@/ui/modal';
import { Page, Panel, TextLink } from '@/ui/page';
import { Empty, Loaded, Notice } from '@/ui/states';
import { useToday } from '@/ui/today';
import { useMay } from '@/ui/viewer';

const QUIET = { quiet: true };
const SOURCES = [annualProfile, relatedParty, donor, ratioRule, project];
const ON_CHANGE = { alsoOn: [...ON_POSTING.alsoOn, ...SOURCES.map(({ service }) => service)] };
const COLOURS: Record<DutyStanding, string> = { Overdue: 'red', Open: 'orange', Ahead: 'gray', Done: 'green' };

function Buttons({ id, title, subject, standing, isEntered, hasLostCause }: DisclosureDuty): ReactNode {
  const name = `${title}：${subject}`;
  const asking = (verb: string, call: typeof disclosureCalls.markUndone, warning: string): ReactNode => (
    <DialogButton
      size="xs"
      aria-label={`${verb} ${name}`}
      dialog={(close) => (
        <Confirm title={verb} label={verb} size="sm" danger action={() => request(call, { id }, QUIET)} onClose={close}>
          <Text>
            {name}。{warning}
          </Text>
        </Confirm>
      )}
    >
      {verb}
    </DialogButton>
  );
  if (standing === 'Done')
    return asking(hasLostCause ? '移除' : '改回待办', disclosureCalls.markUndone, '登记的日期和网址会清除。');
  const marking = (close: () => void): ReactNode => (
    <CommandDialog
      title="登记已办"
      label="登记"
      note={name}
      fields={doneFields}
      send={(values) => request(disclosureCalls.markDone, { ...values, id }, QUIET)}
      onClose={close}
    />
  );
  return (
    <>
      {isEntered && asking('删除', disclosureCalls.removeEvent, '这是手工登记的事项。')}
      {standing !== 'Ahead' && (
        <DialogButton size="xs" aria-label={`登记已办 ${name}`} dialog={marking}>
          登记已办
        </DialogButton>
      )}
    </>
  );
}

function Outcome({ dueDate, doneDate, link, remark, hasLostCause }: DisclosureDuty): ReactNode {
  return (
    doneDate && (
      <>
        <Text color="fg.muted">
          {doneDate} {doneDate > dueDate && '逾期'}办理　{remark}　
          {link && (
            <Link href={link} target="_blank" rel="noreferrer" variant="underline" minH={6}>
              查看公开的内容
            </Link>
          )}
        </Text>
        {hasLostCause && <Text color="orange.fg">它的起因后来作废或变更了，请核对已经公开的内容要不要更正。</Text>}
      </>
    )
  );
}

function Duty({ duty }: { duty: DisclosureDuty }): ReactNode {
  const { title, law, subject, partyName, money, url, date, dueDate, standing } = duty;
  const [days, mayProcess] = [daysBetween(useToday(), dueDate), useMay(DISCLOSURE)('Process')];
  const left = {
    Overdue: `逾期 ${-days} 天`,
    Open: days > 0 ? `还有 ${days} 天` : '今天截止',
    Ahead: '还没到',
    Done: '已办',
  };
  const facts = [...(partyName ? [partyName] : []), ...(money === null ? [] : [date, formatYuan(money)])];
  return (
    <Flex
      as="li"
      columnGap={5}
      rowGap={2}
      px={4}
      py={3}
      wrap="wrap"
      align="start"
      borderTopWidth={1}
      borderColor="border.muted"
    >
      <Flex direction={{ md: 'column' }} align="start" gap={{ base: 3, md: 1 }} width={{ base: 'full', md: 32 }}>
        <Text fontVariantNumeric="tabular-nums">{dueDate} 截止</Text>
        <Badge colorPalette={COLOURS[standing]}>{left[standing]}</Badge>
      </Flex>
      <Stack gap={0.5} flex="1 1 240px" minW={0} overflowWrap="anywhere">
        <Text fontWeight="medium">{title}</Text>
        <Flex columnGap={3} wrap="wrap" align="center">
          {url ? (
            <TextLink to={url} minH={6} variant="underline">
              {subject}
            </TextLink>
          ) : (
            <span>{subject}</span>
          )}
          {facts.map((fact) => (
            <span key={fact}>{fact}</span>
          ))}
        </Flex>
        <Text color="fg.muted" fontSize="xs">
          依据{law}
        </Text>
        <Outcome {...duty} />
      </Stack>
      <Flex gap={2} _empty={{ display: 'none' }}>
        {mayProcess && <Buttons {...duty} />}
      </Flex>
    </Flex>
  );
}

const adding = (close: () => void): ReactNode => (
  <CommandDialog
    title="登记事项"
    label="登记"
    note="用于系统里没有单据的事，如设立慈善信托、一次公开募捐结束。截止日期会自动算出。"
    fields={eventFields}
    send={(values) => request(disclosureCalls.addEvent, values, QUIET)}
    onClose={close}
  />
);

export function CalendarPage(): ReactNode {
  const [state, thisYear] = [useUrlState(), Number(useToday().slice(0, 4))];
  const { params, page, pageSize } = state;
  const year = /^(19|20|21)\d\d$/.test(params.year ?? '') ? Number(params.year) : undefined;
  const standings = Object.keys(dutyStandings) as DutyStanding[];
  const standing = standings.find((name) => name === params.standing);
  const found = useQuery({
    ...query(
      disclosureCalls.getAll,
      { year, standing, skipCount: (page - 1) * pageSize, maxResultCount: pageSize },
      ON_CHANGE,
    ),
    placeholderData: keepPreviousData,
  });
  const years = [year ?? thisYear, ...Array.from({ length: 12 }, (_, index) => thisYear + 1 - index)];
  const counts = found.data?.counts;
  return (
    <Page
      description="依法要报送、要在“慈善中国”公开的事，到了日期或发生之后自动列出。期限依据转述的资料，请对照现行法规核实。"
      actions={
        <>
          <Select
            aria-label="截止的年度"
            width="36"
            bg="bg.panel"
            blank="前后 12 个月"
            choices={Object.fromEntries(years.map((one) => [one, `${one} 年截止`]))}
            value={String(year ?? '')}
            onChange={(chosen) => state.set({ year: chosen })}
          />
          {useMay(DISCLOSURE)('Process') && (
            <DialogButton dialog={adding}>
              <Plus /> 登记事项
            </DialogButton>
          )}
        </>
      }
    >
      {found.data?.hasThresholds === false && (
        <Notice status="info">
          重大交易、投资和资产变动，要填了本会的标准才会提醒。
          <TextLink to={pathsOf(annualProfile).list} variant="underline" color="inherit">
            去年报设置里填写
          </TextLink>
        </Notice>
      )}
      <Panel p={0}>
        <Box px={4}>
          <TabStrip
            label="状态"
            tabs={[
              { value: '', label: '全部', count: counts && Object.values(counts).reduce((sum, count) => sum + count) },
              ...standings.map((value) => ({ value, label: dutyStandings[value], count: counts?.[value] })),
            ]}
            value={standing ?? ''}
            onChange={(chosen) => state.set({ standing: chosen })}
          />
        </Box>
        <Loaded query={found}>
          {({ items, totalCount }) => (
            <>
              {totalCount === 0 ? (
                <Empty title="没有这样的事项" />
              ) : (
                <Box as="ul" aria-label="公开事项">
                  {items.map((duty) => (
                    <Duty key={duty.id} duty={duty} />
                  ))}
                </Box>
              )}
              <Pager state={state} total={totalCount} />
            </>
          )}
        </Loaded>
      </Panel>
      {found.data && (
        <Text color="fg.muted" fontSize="xs">
          {dayLabel(found.data.since)}开始使用公开日历，此前截止的事项不列出。
        </Text>
      )}
    </Page>
  );
}
