import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import { useMemo, useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import {
  applicantCalls,
  callApplication,
  type ApplicationStatus,
  type OwnApplication,
} from '@/domain/calls/application';
import { formatYuan } from '@/domain/values/money';
import { applicationLife } from '@/machines/call/application';
import { Commands } from '@/ui/commands';
import { AttachmentList } from '@/ui/controls/attachments';
import { Discussion } from '@/ui/discussion/slots';
import { Confirm } from '@/ui/modal';
import { Panel, QuietButton } from '@/ui/page';
import { Notice } from '@/ui/states';
import { ShownRecord } from '@/ui/use-record';
import { ApplicationFacts } from './application-facts';
import { NoticeLink, timeOf } from './notice-facts';
import { OwnForm } from './own-form';
import { APPLICATION_STATUS } from './statuses';

// An applicant's own application, the same in the portal and behind a link.

function nextStepOf({ isGuest, isToJoin, hasAskedToJoin }: OwnApplication): string {
  if (hasAskedToJoin) return '加入申请已经提交，通过后就可以登录立项。';
  if (isToJoin) return '下一步是完成加入申请：机构资料已经填好，只差银行账户和登录账号。';
  return isGuest
    ? '贵机构已经是伙伴，或另有一份加入申请在办，不用再申请加入。请用那个账号登录后立项。'
    : '意向书已经替您填好并通过，下一步是立项。';
}

function newsOf(own: OwnApplication): string {
  const { application, call, canChange } = own;
  const { status, code, submitTime, awardMoney } = application;
  if (call.stage === 'Cancelled') return `这次征集已经取消：${call.cancelReason}`;
  const news: Record<ApplicationStatus, string> = {
    Draft: canChange === 'All' ? '还没有提交。' : '申请已经截止，这份草稿没有提交。',
    Submitted: `已于 ${timeOf(submitTime)} 提交，编号 ${code}，正在等待初审。`,
    Incomplete: '基金会请您补充材料，补好后请重新提交。',
    Eligible: `已通过初审，由专家评审。${call.resultDate ? `结果预计在 ${call.resultDate} 公布。` : ''}`,
    Ineligible: '没有通过初审。',
    Withdrawn: '您已撤回这份申请。',
    Awarded: `获得资助 ${formatYuan(awardMoney ?? 0)}。${nextStepOf(own)}`,
    Declined: '这次没有获得资助。感谢贵机构的参与。',
    Dropped: '所获的资助已经取消。如有疑问，请联系基金会。',
  };
  return news[status];
}

interface OwnProps {
  own: OwnApplication;
  /** A winner's way on. */
  next?: ReactNode;
  /** A guest's way back. */
  link?: ReactNode;
}

export function Own({ own, next, link }: OwnProps): ReactNode {
  const { application, call, canChange } = own;
  const { id, note, attachments = [] } = application;
  const isDraft = application.status === 'Draft';
  // Once open, the form stays as the deadline passes, so that nothing typed vanishes.
  const [isEditing, setEditing] = useState(isDraft && canChange === 'All');
  const shown = useMemo(() => ({ dto: { ...application }, changes: [] }), [application]);
  const withdrawing = (onClose: () => void): ReactNode => (
    <Confirm
      title="撤回申请"
      label="撤回"
      size="sm"
      danger
      action={() => request(applicantCalls.withdraw, { id }, { quiet: true })}
      onClose={onClose}
    >
      <Text>撤回后不再参加评审。截止以前可以重新提交。</Text>
    </Confirm>
  );
  const mayEdit = canChange !== 'Nothing' && applicationLife.can(application, 'Submit');
  const isAsked = application.status === 'Incomplete';
  const EditButton = isAsked ? Button : QuietButton;
  return (
    <ShownRecord value={shown}>
      <Panel title={application.displayName ?? ''} actions={APPLICATION_STATUS.cell(application)}>
        <Stack gap={3}>
          <Text role="status" fontSize="md" whiteSpace="pre-line" overflowWrap="anywhere">
            {newsOf(own)}
          </Text>
          {note && <Notice status={application.status === 'Eligible' ? 'info' : 'warning'}>初审意见：{note}</Notice>}
          <Text color="fg.muted">
            {canChange === 'All' &&
              `北京时间 ${timeOf(call.deadline)} 截止${isDraft ? '' : '，在此以前可以更正或撤回'}。`}
            <NoticeLink call={{ ...call, displayName: '查看征集说明' }} />
          </Text>
          <Flex gap={2} wrap="wrap" _empty={{ display: 'none' }}>
            {next}
            {mayEdit && !isEditing && (
              <EditButton onClick={() => setEditing(true)}>{isAsked ? '补充材料' : '修改申请'}</EditButton>
            )}
            {canChange === 'All' && !isEditing && (
              <Commands
                life={applicationLife}
                of={application}
                offers={{ Withdraw: { color: 'fg.error', dialog: withdrawing } }}
              />
            )}
          </Flex>
          {link}
        </Stack>
      </Panel>
      {isEditing ? (
        <OwnForm own={own} onDone={() => (setEditing(false), scrollTo(0, 0))} />
      ) : (
        <>
          {!isDraft && <Discussion record={callApplication} id={id} />}
          <ApplicationFacts />
          {attachments.length > 0 && (
            <Panel title="登记证书和其他附件">
              <AttachmentList files={attachments} />
            </Panel>
          )}
        </>
      )}
    </ShownRecord>
  );
}
