import { Box, Button, Flex, Input, Stack, Text, Textarea } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState, type FormEvent, type ReactNode } from 'react';
import { download, request } from '@/api/client';
import { query } from '@/api/queries';
import {
  AUDIT_PACK,
  auditPackCalls,
  CODE_NOTE,
  numberings,
  PACK_LIMITS,
  type PackChoice,
  type PackSelection,
} from '@/domain/finance/audit-pack';
import { numberOf } from '@/domain/finance/books';
import { spacedOut } from '@/domain/upkeep/checkpoints';
import { readMoney, toYuan } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import { amountOf } from '@/features/finance/accounting/parts';
import { VOUCHER_PATH } from '@/features/finance/paths';
import { RequestButton } from '@/ui/commands';
import { Labelled, Select } from '@/ui/controls/controls';
import { pathTo } from '@/ui/feature';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { TabStrip } from '@/ui/list/tab-strip';
import { useUrlState } from '@/ui/list/use-list';
import { useYear, YearSelect } from '@/ui/list/year-select';
import { Page, Panel, TextLink } from '@/ui/page';
import { Notice, RefusalNotice } from '@/ui/states';
import { useMay } from '@/ui/viewer';

type Item = PackSelection['items'][number];

const WAYS = [
  { value: 'Numbers', label: '粘贴编号' },
  { value: 'Sample', label: '随机抽样' },
];
const BLANK = { numbers: '', numbering: '', seed: '', size: '25', minMoney: '' };
type Typed = typeof BLANK;

/** In a tab of its own, so that what was pasted is still here afterwards. */
function EvidenceLink({ id, date, no, asked }: Item): ReactNode {
  const code = asked.find((one) => /^[A-Z]+-\d{4}-/.test(one)) ?? '';
  return (
    <TextLink to={`${pathTo(VOUCHER_PATH, id)}?evidence=${code}`} target="_blank" display="inline" whiteSpace="nowrap">
      {date} {numberOf(no)}
    </TextLink>
  );
}

const COLUMNS: PlainColumn<Item>[] = [
  { label: '凭证', cell: (item) => <EvidenceLink {...item} /> },
  { label: '摘要', cell: ({ summary }) => summary },
  { label: '单据', cell: ({ source }) => source.code },
  { label: '借方合计', alignEnd: true, cell: ({ money }) => amountOf(money) },
];
const ASKED: PlainColumn<Item> = { label: '粘贴的编号', cell: ({ asked }) => asked.join('、') };

/** What cannot be read goes as a number out of range, for the server to refuse in its words. */
function choiceOf(year: number, isSample: boolean, { numbers, numbering, seed, size, minMoney }: Typed): PackChoice {
  if (!isSample)
    return { year, numbers, numbering: numbering === 'Own' || numbering === 'Exported' ? numbering : undefined };
  const floor = minMoney.trim() === '' ? undefined : toYuan(readMoney(minMoney).value ?? -1);
  return { year, seed, size: Number(foldWidth(size)) || 0, minMoney: floor };
}

function Result({ selection, choice }: { selection: PackSelection; choice: PackChoice }): ReactNode {
  const [{ items, problems, method }, may] = [selection, useMay(AUDIT_PACK)];
  return (
    <Panel
      title={`选中 ${items.length} 张凭证`}
      actions={
        may('Export') && (
          <RequestButton main disabled={problems.length > 0} request={() => download(auditPackCalls.export, choice)}>
            <Download /> 下载审计包
          </RequestButton>
        )
      }
    >
      <Stack gap={3}>
        {problems.length > 0 && (
          <Notice status="warning">
            有 {problems.length} 个编号要先改正或删去：
            {problems.map((problem) => (
              <Box as="span" display="block" key={problem}>
                {problem}
              </Box>
            ))}
          </Notice>
        )}
        <Text color="fg.muted" whiteSpace="pre-wrap">
          {method.join('\n')}
        </Text>
        {items.length > 0 && (
          <PlainTable
            label="选中的凭证"
            items={items}
            columns={choice.numbers ? COLUMNS.toSpliced(1, 0, ASKED) : COLUMNS}
          />
        )}
      </Stack>
    </Panel>
  );
}

function KeyNote(): ReactNode {
  const key = useQuery(query(auditPackCalls.getKey, {})).data;
  return (
    <Panel title="审计包里有什么">
      <Stack gap={2} color="fg.muted">
        <Text>
          一份索引，以及每张凭证的分录、它背后的全部审批、附件和银行流水。{CODE_NOTE}
          索引写明哪些没有提供、为什么。每次下载都记入访问记录。
        </Text>
        <Text>
          在任何装有善录的电脑上运行 shanlu verify
          并跟上文件名，可以查出包里的文件有没有增减和改动。它显示的密钥指纹应与结账单上印的一致：
        </Text>
        <Text fontFamily="mono" minH="1lh">
          {key && spacedOut(key.fingerprint)}
        </Text>
      </Stack>
    </Panel>
  );
}

export function AuditPackPage(): ReactNode {
  const state = useUrlState();
  const [year, isSample] = [useYear(state), state.params.way === 'Sample'];
  const [typed, setTyped] = useState(BLANK);
  const select = useMutation({
    mutationFn: (asked: PackChoice) => request(auditPackCalls.select, asked, { quiet: true }),
  });
  const choice = choiceOf(year, isSample, typed);
  // An answer to what has since been changed would download something else than it shows.
  const isCurrent = JSON.stringify(select.variables) === JSON.stringify(choice);
  const bound = (name: keyof Typed): { value: string; onChange: (event: { target: { value: string } }) => void } => ({
    value: typed[name],
    onChange: ({ target }) => setTyped({ ...typed, [name]: target.value }),
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    select.mutate(choice);
  }
  return (
    <Page
      narrow
      description="选出凭证，连同审批、附件和银行流水下载成一个 zip 文件。"
      actions={<YearSelect state={state} />}
    >
      <Panel pt={{ base: 1, md: 2 }}>
        <TabStrip
          label="选取方法"
          tabs={WAYS}
          value={isSample ? 'Sample' : 'Numbers'}
          onChange={(way) => state.set({ way })}
        />
        <Stack as="form" gap={4} mt={4} onSubmit={submit}>
          {isSample ? (
            <Flex gap={4} direction={{ base: 'column', md: 'row' }}>
              <Labelled label="种子" hint="由审计师任选。种子相同，样本就相同">
                <Input maxLength={64} {...bound('seed')} />
              </Labelled>
              <Labelled label="样本量" hint={`最多 ${PACK_LIMITS.vouchers} 张`}>
                <Input inputMode="numeric" {...bound('size')} />
              </Labelled>
              <Labelled label="金额下限" hint="不填则从全部凭证里抽">
                <Input inputMode="decimal" {...bound('minMoney')} />
              </Labelled>
            </Flex>
          ) : (
            <>
              <Labelled
                label="凭证号或单据编号"
                hint={`每行一个，或用逗号隔开，最多 ${PACK_LIMITS.vouchers} 个。凭证按月编号，请带上月份`}
              >
                <Textarea
                  rows={6}
                  placeholder={`3月 记-5\n${year}-06 记-12\nZC-${year}-000012`}
                  {...bound('numbers')}
                />
              </Labelled>
              <Labelled label="凭证号是哪一种" maxW="72">
                <Select
                  blank="两种都找"
                  choices={numberings}
                  value={typed.numbering}
                  onChange={(numbering) => setTyped({ ...typed, numbering })}
                />
              </Labelled>
            </>
          )}
          {isCurrent && <RefusalNotice error={select.error} />}
          <Button type="submit" alignSelf="start" loading={select.isPending}>
            {isSample ? '抽取样本' : '查找凭证'}
          </Button>
        </Stack>
      </Panel>
      {isCurrent && select.data && <Result selection={select.data} choice={choice} />}
      <KeyNote />
    </Page>
  );
}
