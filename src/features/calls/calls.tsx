import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { openCall } from '@/domain/calls/open-call';
import { callLife } from '@/machines/call/call';
import { FormPage } from '@/ui/form/form-page';
import { AttachmentsSection, Inputs, LinesSection } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts, type Section } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { RecordPage } from '@/ui/record/record-page';
import { useToday } from '@/ui/today';
import { useShown } from '@/ui/use-record';
import { Experts } from './experts';
import { LiveRanking } from './ranking';
import { CallCommands, Progress } from './running';
import { CALL_STATUS } from './statuses';

const TERMS: Section<typeof openCall> = {
  of: openCall,
  title: '征集',
  names: [
    'projectSeriesId',
    'year',
    'potMoney',
    'maxMoney',
    'startTime',
    'deadline',
    'resultDate',
    'formId',
    'content',
  ],
};
const METHOD: Section<typeof openCall> = {
  of: openCall,
  title: '评审办法',
  names: ['expertCount', 'dropsExtremes', 'hidesNames', 'keepDays'],
};

const USUAL_CRITERIA = [
  { name: '需求真实', weight: 30 },
  { name: '方案可行', weight: 40 },
  { name: '预算合理', weight: 30 },
];

export const List = (): ReactNode => (
  <ListPage
    record={openCall}
    description="发布一个链接，任何机构都能申请。专家打分，决议通过后，中选的机构接着立项。"
    columns={['displayName', CALL_STATUS, 'deadline', 'potMoney', 'maxMoney', 'projectSeriesId', 'year']}
    moreColumns={['resultDate', 'creatorUserId']}
    filters={['status', 'year', 'projectSeriesId', 'isInHand']}
    bulkActions={false}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={openCall} preset={{ year: useToday().slice(0, 4), criteria: USUAL_CRITERIA }} hidesAttachments>
    <Inputs {...TERMS} names={['displayName', ...TERMS.names]} />
    <LinesSection of={openCall} name="papers">
      <Text color="fg.muted" mt={2}>
        登记证书不用列：还不是伙伴的机构都要上传。专家只能打开“给专家看”选了“是”的材料。发布后，必交材料和附加问题不能再改。
      </Text>
    </LinesSection>
    <LinesSection of={openCall} name="criteria">
      <Text color="fg.muted" mt={2}>
        专家给每一项打 0 到 10 分，按权重折成百分制。权重加起来是 100。
      </Text>
    </LinesSection>
    <Inputs {...METHOD} />
    <AttachmentsSection title="附件（任何人都能下载）" />
  </FormPage>
);

function CallFacts(): ReactNode {
  const { dto } = useShown(openCall);
  return (
    <>
      <Progress call={dto} />
      {callLife.can(dto, 'Decide') && <LiveRanking call={dto} />}
      <Experts call={dto} />
      <Facts {...TERMS} />
      <Facts {...METHOD} />
      <LineFacts of={openCall} name="criteria" />
      {Boolean(dto.papers?.length) && <LineFacts of={openCall} name="papers" />}
    </>
  );
}

export const Detail = (): ReactNode => (
  <RecordPage
    record={openCall}
    actions={<CallCommands />}
    quietEdit
    allows={(call) => ({ Delete: callLife.can(call, 'Publish'), Edit: call.status !== 'Cancelled' })}
  >
    <CallFacts />
  </RecordPage>
);
