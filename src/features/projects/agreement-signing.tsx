import { Flex, Stack, Text } from '@chakra-ui/react';
import { useIsMutating, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { agreementCalls, projectAgreement, SCAN_EXTENSIONS, type ProjectAgreement } from '@/domain/projects/agreement';
import { project } from '@/domain/projects/project';
import { callsOf } from '@/domain/records/calls';
import { f } from '@/domain/records/fields';
import { AttachmentList, AttachmentsInput, UPLOADING } from '@/ui/controls/attachments';
import { CommandDialog } from '@/ui/form/command-dialog';
import { useLooseFields } from '@/ui/form/loose-fields';
import { Confirm, DialogButton } from '@/ui/modal';
import { Panel } from '@/ui/page';
import { Notice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { useToday } from '@/ui/today';
import { useIsStaff, useMay } from '@/ui/viewer';
import { useSteps } from './agreement-steps';

const QUIET = { quiet: true };
const SIGNED = { signedDate: f.date('签署日期', { required: true, hint: '双方都签完的那一天' }) };
const WHY = { reason: f.longText('原因', { required: true, maxLength: 2000 }) };
const SCANS = { extensions: SCAN_EXTENSIONS, label: '添加签署件', hint: 'PDF、OFD 或照片，每个不超过 50 MB' };

function SignDialog({ dto, onClose }: { dto: ProjectAgreement; onClose: () => void }): ReactNode {
  const today = useToday();
  const { values, inputs, isReady, blame } = useLooseFields(SIGNED, { signedDate: dto.signedDate ?? today });
  const [scans, setScans] = useState(dto.scans ?? []);
  const input = { id: dto.id, signedDate: String(values.signedDate), attachmentIds: scans.map(({ id }) => id) };
  return (
    <Confirm
      title="上传签署件"
      label="保存"
      disabled={useIsMutating({ mutationKey: UPLOADING }) > 0}
      isReady={isReady}
      action={() => request(agreementCalls.sign, input, QUIET).then(() => toastSuccess('已保存'), blame)}
      onClose={onClose}
    >
      {inputs}
      <AttachmentsInput
        {...SCANS}
        files={scans}
        canRemove={() => true}
        onRemove={(file) => setScans((old) => old.filter((one) => one !== file))}
        onAdd={(files) => setScans((old) => [...old, ...files])}
      />
    </Confirm>
  );
}

/** What follows the approval: the copy that both sides have signed. */
export function SigningPanel({ dto }: { dto: ProjectAgreement }): ReactNode {
  const enabled = useMay(project)('List');
  const closeDate = useQuery({ ...query(callsOf(project).get, { id: dto.projectId ?? '' }, QUIET), enabled }).data
    ?.closeDate;
  const maySign = useMay(projectAgreement)('Process') && dto.isApproved && !closeDate;
  const isPartner = !useIsStaff();
  const outdated = useSteps(dto.projectId ?? '').data?.items.find(
    ({ agreementId }) => agreementId === dto.id,
  )?.outdated;
  if (!dto.isApproved && !dto.scans) return null;
  const signing = (close: () => void): ReactNode => <SignDialog dto={dto} onClose={close} />;
  const removing = (close: () => void): ReactNode => (
    <CommandDialog
      title="撤下签署件"
      label="撤下"
      danger
      note="用于传错了的情况。协议回到“待签署”。已经付过款的不能撤下，只能更换。"
      fields={WHY}
      send={({ reason }) => request(agreementCalls.removeScans, { id: dto.id, reason: String(reason) }, QUIET)}
      onClose={close}
    />
  );
  const actions = maySign && (
    <Flex gap={2}>
      {dto.scans && (
        <DialogButton size="xs" dialog={removing}>
          撤下
        </DialogButton>
      )}
      <DialogButton main={!dto.scans} size={dto.scans ? 'xs' : undefined} dialog={signing}>
        {dto.scans ? '更换' : '上传签署件'}
      </DialogButton>
    </Flex>
  );
  const advice = isPartner
    ? '请下载协议文本，核对后签字盖章，交回基金会。扫描件可以发在下面的讨论里。'
    : '已批准用印。请打印协议文本，双方签字盖章后上传扫描件。';
  const unsigned = closeDate ? '项目已经结束，没有上传过签署件。' : advice;
  return (
    <Panel title="签署件" actions={actions}>
      <Stack gap={3}>
        <Text color="fg.muted">{dto.signedDate ? `已于 ${dto.signedDate} 签署。` : unsigned}</Text>
        {outdated?.[0] && (
          <Notice status="warning">
            协议生成之后，{outdated.join('、')}有了变化。还没有盖章的，请作废后重新生成。
          </Notice>
        )}
        <AttachmentList files={dto.scans ?? []} />
      </Stack>
    </Panel>
  );
}
