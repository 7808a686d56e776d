import { Badge, Box, Button, Flex, Grid, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Download, Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { download } from '@/api/client';
import { query } from '@/api/queries';
import {
  auditPackCalls,
  CODE_NOTE,
  reasons,
  type Evidence,
  type EvidenceFile,
  type EvidenceLine,
  type EvidenceRecord,
  type EvidenceStep,
} from '@/domain/finance/audit-pack';
import { ON_POSTING } from '@/features/finance/books/on-posting';
import { RequestButton } from '@/ui/commands';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { Panel, QuietButton } from '@/ui/page';
import { Fact } from '@/ui/record/facts';
import { Loaded, Notice } from '@/ui/states';
import { amountOf } from './parts';

/** A voucher, and a record that must be among those shown. */
interface Asked {
  id: string;
  code?: string;
}

const SHOWN_AT_FIRST = 10;
const LONG_TEXT = 40;

const joined = (parts: (string | null)[], separator: string): string => parts.filter(Boolean).join(separator);

const STEPS: PlainColumn<EvidenceStep>[] = [
  { label: '操作', cell: ({ node, action }) => joined([node, action], ' · ') },
  { label: '经办人', cell: ({ userName }) => userName },
  { label: '时间', cell: ({ time }) => time },
  {
    label: '意见和改动',
    cell({ detail, opinion, changes }) {
      const text = joined([detail, opinion, ...changes], '\n');
      return text && <Text whiteSpace="pre-wrap">{text}</Text>;
    },
  },
];

const BANK_LINES: PlainColumn<EvidenceLine>[] = [
  { label: '日期', cell: ({ date }) => date },
  { label: '账户', cell: ({ account }) => account },
  { label: '对方', cell: ({ counterparty }) => counterparty },
  { label: '摘要', cell: ({ summary }) => summary },
  { label: '流水号', cell: ({ serialNo }) => serialNo },
  { label: '金额', alignEnd: true, cell: ({ money }) => amountOf(money) },
];

function FileLine({ file: { id, name, withheldFor }, asked }: { file: EvidenceFile; asked: Asked }): ReactNode {
  return id ? (
    <RequestButton
      size="xs"
      maxW="full"
      request={() => download(auditPackCalls.downloadFile, { ...asked, fileId: id })}
    >
      <Download />{' '}
      <Text as="span" truncate>
        {name}
      </Text>
    </RequestButton>
  ) : (
    <Flex align="center" gap={1.5} minH={8} color="fg.muted">
      <Lock size={14} aria-hidden /> {name}未提供：{withheldFor && reasons[withheldFor]}
    </Flex>
  );
}

function RecordPanel({ record, asked }: { record: EvidenceRecord; asked: Asked }): ReactNode {
  const { label, code, relation, phase, facts, steps, seal, files } = record;
  const name = joined([label, code], ' ');
  return (
    <Panel title={name} actions={phase && <Badge>{phase}</Badge>}>
      <Stack gap={4}>
        <Text color="fg.muted" mt={-3}>
          {relation}
        </Text>
        <Grid as="dl" templateColumns="repeat(auto-fill, minmax(max(135px, 22%), 1fr))" columnGap={5} rowGap={3}>
          {facts.map((fact) => (
            <Fact key={fact.label + fact.text} label={fact.label} wide={fact.text.length > LONG_TEXT}>
              {fact.text}
            </Fact>
          ))}
        </Grid>
        {steps.length > 0 && <PlainTable label={`${name} 的审批记录`} columns={STEPS} items={steps} />}
        {seal?.problem && <Notice status="error">审批链核验不通过：{seal.problem}</Notice>}
        {seal && !seal.problem && (
          <Text color="fg.muted" fontSize="xs" overflowWrap="anywhere">
            内容与审批时一致。核验码 {seal.hash}
          </Text>
        )}
        {files.length > 0 && (
          <Flex as="ul" aria-label={`${name} 的附件`} columnGap={4} rowGap={2} wrap="wrap">
            {files.map((file) => (
              <Box as="li" key={file.id ?? file.name} maxW="full">
                <FileLine file={file} asked={asked} />
              </Box>
            ))}
          </Flex>
        )}
      </Stack>
    </Panel>
  );
}

function Panels({ evidence, asked }: { evidence: Evidence; asked: Asked }): ReactNode {
  const { records, bankLines, bankNotes, withheld } = evidence;
  const [most, setMost] = useState(SHOWN_AT_FIRST);
  const first = records.filter(({ code }, index) => index < most || code === asked.code);
  return (
    <>
      <Panel title="银行流水">
        <Stack gap={2}>
          {bankLines.length > 0 && <PlainTable label="银行流水" columns={BANK_LINES} items={bankLines} />}
          {bankNotes.length > 0 && <Text color="fg.muted">{bankNotes.join('')}</Text>}
        </Stack>
      </Panel>
      {first.map((record) => (
        <RecordPanel key={record.id} record={record} asked={asked} />
      ))}
      {first.length < records.length && (
        <Button variant="ghost" onClick={() => setMost(Infinity)}>
          显示其余 {records.length - first.length} 张单据
        </Button>
      )}
      <Panel title="未提供的内容">
        <Stack gap={2}>
          {withheld.length > 0 && (
            <PlainTable
              label="未提供的内容"
              items={withheld.map((one, id) => ({ ...one, id }))}
              columns={[
                { label: '内容', cell: ({ what }) => what },
                { label: '原因', cell: ({ reason }) => reasons[reason] },
              ]}
            />
          )}
          <Text color="fg.muted">
            {withheld.length === 0 && '这张凭证的附件和明细都已提供。'}
            {CODE_NOTE}
          </Text>
        </Stack>
      </Panel>
    </>
  );
}

function LoadedPanels(asked: Asked): ReactNode {
  const found = useQuery(query(auditPackCalls.getEvidence, asked, { ...ON_POSTING, quiet: true }));
  return <Loaded query={found}>{(evidence) => <Panels evidence={evidence} asked={asked} />}</Loaded>;
}

/** What an auditor's pack holds for one voucher. Staff have the records themselves, and ask for this only to see what an auditor would. */
export function VoucherEvidence({ isOpen, ...asked }: Asked & { isOpen: boolean }): ReactNode {
  const [isAsked, setAsked] = useState(isOpen);
  return isAsked ? (
    <LoadedPanels {...asked} />
  ) : (
    <QuietButton alignSelf="start" _print={{ display: 'none' }} onClick={() => setAsked(true)}>
      查看审计师看到的凭据
    </QuietButton>
  );
}
