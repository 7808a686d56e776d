import { Badge, Box, Center, Flex, Span, Text } from '@chakra-ui/react';
import {
  Ban,
  BellRing,
  Check,
  Clock,
  Copy,
  CornerUpLeft,
  Ellipsis,
  Forward,
  Minus,
  Pencil,
  Send,
  Trash2,
  TriangleAlert,
  UserRoundCog,
  UserRoundPlus,
  X,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { LogEntry, RouteStep } from '@/domain/approval/calls';
import { auditModes, taskStates, type LogKind } from '@/domain/terms/approval';
import { chinaTime } from '@/domain/values/dates';
import { AttachmentList } from '../controls/attachments';
import type { RecordView } from '../feature';
import { verbsOf } from './log-verbs';

type Mark = [icon: LucideIcon, colour: string];

const LOG_MARKS: Record<LogKind, Mark> = {
  StartAudit: [Send, 'brand'],
  Continue: [Send, 'brand'],
  Carry: [Check, 'green'],
  Pass: [Check, 'green'],
  Reject: [X, 'red'],
  Back: [CornerUpLeft, 'orange'],
  Withdraw: [CornerUpLeft, 'gray'],
  Void: [Ban, 'gray'],
  Reassign: [UserRoundCog, 'purple'],
  Transfer: [Forward, 'purple'],
  AddSigner: [UserRoundPlus, 'purple'],
  HandOver: [UserRoundCog, 'purple'],
  Urge: [BellRing, 'orange'],
  CopyTo: [Copy, 'gray'],
  ApproverLost: [TriangleAlert, 'purple'],
  ApproverRestored: [UserRoundCog, 'purple'],
  Amend: [Pencil, 'gray'],
  Delete: [Trash2, 'gray'],
};

const STEP_MARKS: Record<RouteStep['state'], Mark> = {
  Passed: [Check, 'green'],
  Current: [Clock, 'blue'],
  Stopped: [CornerUpLeft, 'orange'],
  Upcoming: [Ellipsis, 'gray'],
  Skipped: [Minus, 'gray'],
};

function Stop({ mark: [Icon, colour], children }: { mark: Mark; children: ReactNode }): ReactNode {
  const line = { content: '""', position: 'absolute', top: 7, bottom: 1, insetStart: 3, borderStartWidth: 1 } as const;
  return (
    <Flex as="li" position="relative" gap={3} pb={5} _before={line} _last={{ pb: 0, _before: { display: 'none' } }}>
      <Center
        boxSize={6}
        flexShrink={0}
        rounded="full"
        colorPalette={colour}
        bg="colorPalette.subtle"
        color="colorPalette.fg"
      >
        <Icon size={14} />
      </Center>
      <Box flex={1} minW={0} overflowWrap="anywhere" pt="1px">
        {children}
      </Box>
    </Flex>
  );
}

function Decided({
  entry: { kind, userName, nodeDesc, opinion, attachments, detail, isVoid, time },
  verb,
}: {
  entry: LogEntry;
  verb?: string;
}): ReactNode {
  const isAboutApprover = kind === 'ApproverLost' || kind === 'ApproverRestored';
  return (
    <Stop mark={isVoid ? [Check, 'gray'] : LOG_MARKS[kind]}>
      <Text>
        <Span fontWeight="medium">{isAboutApprover ? detail : userName}</Span> {verb}{' '}
        {isVoid && (
          <Badge colorPalette="gray" size="xs">
            已失效
          </Badge>
        )}
      </Text>
      <Text color="fg.muted" fontSize="xs">
        {[nodeDesc, chinaTime(time)].filter(Boolean).join(' · ')}
      </Text>
      {detail && (
        <Text color="fg.muted" fontSize="xs">
          {isAboutApprover ? `${userName}修改了账号或部门` : detail}
        </Text>
      )}
      {opinion && (
        <Text mt={1.5} px={3} py={2} bg="bg.subtle" rounded="l2" whiteSpace="pre-wrap">
          {opinion}
        </Text>
      )}
      {attachments.length > 0 && (
        <Box mt={1.5}>
          <AttachmentList files={attachments} />
        </Box>
      )}
    </Stop>
  );
}

function describePerson({
  userId,
  name,
  state,
  eligible,
  isExtra,
  onBehalfOf,
  dueTime,
}: RouteStep['people'][number]): string {
  if (userId === null) return `${name}：空缺`;
  const notes = [
    isExtra && '加签',
    onBehalfOf && `代${onBehalfOf}`,
    eligible ? state && taskStates[state] : '已无法审批',
    state === 'Open' &&
      eligible &&
      dueTime &&
      (new Date(dueTime) < new Date() ? '已超时' : `${chinaTime(dueTime).slice(5, 16)} 前`),
  ].filter(Boolean);
  return notes.length > 0 ? `${name}（${notes.join('，')}）` : name;
}

export function describePeople({ state, people, excusedNames, condition }: RouteStep): string {
  if (state === 'Skipped') return `跳过（只在${condition}时需要）`;
  const excused = excusedNames.map((name) => `${name}（经办人，回避）`);
  return [people.map(describePerson).join('、') || '没有审批人', ...excused].join('、');
}

function Node({ step }: { step: RouteStep }): ReactNode {
  return (
    <Stop mark={STEP_MARKS[step.state]}>
      <Text fontWeight="medium" color={step.state === 'Skipped' ? 'fg.muted' : undefined}>
        {step.desc}{' '}
        {step.people.filter(({ isExtra }) => !isExtra).length > 1 && (
          <Badge colorPalette="gray" size="xs">
            {auditModes[step.auditMode]}
          </Badge>
        )}
      </Text>
      <Text color={step.state === 'Current' ? 'blue.fg' : 'fg.muted'}>{describePeople(step)}</Text>
    </Stop>
  );
}

/** What has happened, then the nodes that lie ahead. */
export function Trail({
  label,
  log = [],
  steps,
  view,
}: {
  label: string;
  log?: LogEntry[];
  steps: RouteStep[];
  view?: RecordView;
}): ReactNode {
  const verbs = verbsOf(log, view);
  return (
    <Box as="ol" aria-label={label}>
      {log.map((entry, index) => (
        <Decided key={entry.hash} entry={entry} verb={verbs[index]} />
      ))}
      {steps.map((step) => (
        <Node key={step.index} step={step} />
      ))}
    </Box>
  );
}
