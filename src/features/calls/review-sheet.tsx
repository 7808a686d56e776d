import { Box, Button, Flex, Grid, Link, SimpleGrid, Stack, Text, Textarea } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request, urlOf } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { callReview, MAX_MARK, reviewCalls, type ReviewSheet, type Scoring } from '@/domain/calls/experts';
import { totalOf } from '@/domain/calls/ranking';
import { reviewLife } from '@/machines/call/review';
import { Commands } from '@/ui/commands';
import { Labelled } from '@/ui/controls/controls';
import { Confirm } from '@/ui/modal';
import { Panel } from '@/ui/page';
import { Fact } from '@/ui/record/facts';
import { Loaded, RefusalNotice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { useSettled } from '@/ui/use-settled';
import { REVIEW_STATUS } from './statuses';

const QUIET = { quiet: true };
const MARKS = Array.from({ length: MAX_MARK + 1 }, (_, mark) => mark);

interface MarkInputProps {
  criterion: ReviewSheet['criteria'][number];
  value?: number;
  disabled: boolean;
  onChange: (mark: number) => void;
}

function MarkInput({ criterion: { name, weight, hint }, value, disabled, onChange }: MarkInputProps): ReactNode {
  return (
    <Box role="group" aria-label={name}>
      <Text fontWeight="medium">
        {name}（{weight}%）
      </Text>
      {hint && (
        <Text color="fg.muted" fontSize="xs">
          {hint}
        </Text>
      )}
      <SimpleGrid columns={6} gap={1} mt={1.5}>
        {MARKS.map((mark) => (
          <Button
            key={mark}
            aria-pressed={mark === value}
            variant={mark === value ? 'solid' : 'outline'}
            colorPalette={mark === value ? 'brand' : 'gray'}
            minW={0}
            px={0}
            disabled={disabled}
            onClick={() => onChange(mark)}
          >
            {mark}
          </Button>
        ))}
      </SimpleGrid>
    </Box>
  );
}

interface SheetProps {
  id: string;
  isClosed: boolean;
  /** The addresses of the list, and of what to score after this. */
  back: string;
  next: string;
}

function Rubric({ sheet, id, isClosed, back, next }: SheetProps & { sheet: ReviewSheet }): ReactNode {
  const navigate = useNavigate();
  const [typed, setTyped] = useState<Scoring>({ id, marks: sheet.marks, comment: sheet.comment });
  const isOpen = !isClosed && reviewLife.can(sheet, 'Save');
  // One scope sends them in order, so that a slow autosave cannot land on a later one.
  const inOrder = { scope: { id } };
  const saving = useMutation({
    ...inOrder,
    mutationFn: (scoring: Scoring) => request(reviewCalls.save, scoring, QUIET),
  });
  const submitting = useMutation({
    ...inOrder,
    mutationFn: () => request(reviewCalls.submit, typed, QUIET),
    async onSuccess() {
      toastSuccess('已提交评分');
      await refreshService(callReview.service);
      await navigate(next);
      scrollTo(0, 0);
    },
  });
  const sent = useRef(typed);
  function save(scoring: Scoring): void {
    if (scoring === sent.current || submitting.isPending) return;
    sent.current = scoring;
    submitting.reset();
    saving.mutate(scoring);
  }
  const settled = useSettled(() => save(typed));
  function mark(criterionId: string, value: number): void {
    const scoring = { ...typed, marks: { ...typed.marks, [criterionId]: value } };
    setTyped(scoring);
    save(scoring);
  }
  const recusing = (onClose: () => void): ReactNode => (
    <Confirm
      title="回避这份申请"
      label="回避"
      size="sm"
      danger
      action={() => request(reviewCalls.recuse, { id }, QUIET).then(() => navigate(back))}
      onClose={onClose}
    >
      <Text>读过之后发现有利益冲突，请回避。您给它的分数不再算，它会改派给其他专家。不能撤销。</Text>
    </Confirm>
  );
  const total = totalOf(sheet.criteria, typed.marks);
  const revise = (): Promise<void> =>
    request(reviewCalls.revise, { id }).then(() => refreshService(callReview.service));
  return (
    <Panel title="评分" actions={REVIEW_STATUS.cell(sheet)}>
      <Stack gap={4}>
        {sheet.criteria.map((criterion) => (
          <MarkInput
            key={criterion.id}
            criterion={criterion}
            value={typed.marks[criterion.id]}
            disabled={!isOpen}
            onChange={(value) => mark(criterion.id, value)}
          />
        ))}
        <Labelled label="评语" hint="申请方看不到" disabled={!isOpen}>
          <Textarea
            rows={3}
            maxLength={2000}
            value={typed.comment}
            onChange={({ target }) => (setTyped({ ...typed, comment: target.value }), settled.onType(target.value))}
            onBlur={() => save(typed)}
          />
        </Labelled>
        <Flex role="status" justify="space-between" align="baseline">
          <Text fontSize="lg" fontWeight="semibold">
            总分 {total === undefined ? '—' : total / 10}
          </Text>
          <Text color="fg.muted" fontSize="xs">
            {isOpen && saving.isSuccess && '已自动保存'}
          </Text>
        </Flex>
        <RefusalNotice error={submitting.error ?? saving.error} />
        {!isClosed && (
          <Flex gap={2} justify="space-between">
            <Commands
              life={reviewLife}
              of={sheet}
              offers={{ Recuse: { color: 'fg.error', dialog: recusing }, Revise: { request: revise } }}
            />
            {isOpen && (
              <Button loading={submitting.isPending} onClick={() => submitting.mutate()}>
                {reviewLife.verbOf('Submit')}
              </Button>
            )}
          </Flex>
        )}
      </Stack>
    </Panel>
  );
}

function Reading({ sheet: { id, projectName, organizationName, parts } }: { sheet: ReviewSheet }): ReactNode {
  return (
    <Panel title={projectName} overflowWrap="anywhere">
      <Stack as="dl" gap={4} fontSize="md">
        {organizationName && <Fact label="机构">{organizationName}</Fact>}
        {parts.map(({ label, text, files }, index) => (
          // oxlint-disable-next-line react/no-array-index-key -- a question may repeat a field's label, and the parts never move
          <Fact key={index} label={label}>
            {text}
            {files.map(({ id: fileId, fileName }) => (
              <Link key={fileId} href={urlOf(reviewCalls.download, { id, fileId })} target="_blank" display="block">
                {fileName}
              </Link>
            ))}
          </Fact>
        ))}
      </Stack>
    </Panel>
  );
}

/** An application with its rubric: beside it on a wide screen, and below it on a phone. */
export function Sheet(props: SheetProps): ReactNode {
  const sheet = useQuery({ ...query(reviewCalls.get, { id: props.id }, { quiet: true }), gcTime: 0 });
  return (
    <Loaded query={sheet}>
      {(reply) => (
        <Grid gap={4} alignItems="start" templateColumns={{ base: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 320px' }}>
          <Reading sheet={reply} />
          <Box position={{ md: 'sticky' }} top={4} maxH={{ md: 'calc(100dvh - 2rem)' }} overflowY={{ md: 'auto' }}>
            <Rubric {...props} sheet={reply} />
          </Box>
        </Grid>
      )}
    </Loaded>
  );
}
