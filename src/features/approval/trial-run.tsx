import { SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ONCE, query } from '@/api/queries';
import { conditionFields, type FlowNode, type Subject } from '@/domain/approval/flow';
import { flowCalls } from '@/domain/catalog/flows';
import type { Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { readField } from '@/domain/records/read-field';
import { Trail } from '@/ui/approval/trail';
import { Labelled } from '@/ui/controls/controls';
import { FieldInput } from '@/ui/inputs/field-input';
import { RecordPicker } from '@/ui/inputs/picker';
import { Modal } from '@/ui/modal';
import { Notice, RefusalNotice } from '@/ui/states';
import { useViewer } from '@/ui/viewer';

interface TrialRunProps {
  record: Declaration;
  flow: { hostType: string; nodes: FlowNode[]; copyTo: Subject[] };
  onClose: () => void;
}

/** Who would review a sample record on the flow as it stands in the designer, saved or not. */
export function TrialRun({ record, flow, onClose }: TrialRunProps): ReactNode {
  const [applicantId, setApplicantId] = useState<RecordId | null>(useViewer().user.id);
  const [values, setValues] = useState<Record<string, unknown>>({});
  const asked = conditionFields(record).filter(
    ([name]) => name === record.amount || flow.nodes.some(({ condition }) => condition?.field === name),
  );
  const input = { ...flow, applicantId: Number(applicantId), values };
  const isReadable = asked.every(([name, field]) => readField(field, values[name]).error === undefined);
  const isReady = applicantId !== null && isReadable;
  const { data, error, isPlaceholderData } = useQuery({
    ...query(flowCalls.trialRun, input, { quiet: true }),
    ...ONCE,
    enabled: isReady,
    placeholderData: keepPreviousData,
  });
  return (
    <Modal title="试运行" size="lg" onClose={onClose}>
      <Text color="fg.muted">按今天的人员和休假安排计算，不会产生记录，也不会通知任何人。</Text>
      <SimpleGrid columns={{ base: 1, sm: 2 }} gap={4}>
        <Labelled label="申请人" required>
          <RecordPicker to="user" value={applicantId} onChange={setApplicantId} />
        </Labelled>
        {asked.map(([name, field]) => (
          <Labelled key={name} label={field.label} error={readField(field, values[name]).error}>
            <FieldInput
              field={field}
              value={values[name]}
              onChange={(value) => setValues({ ...values, [name]: value })}
            />
          </Labelled>
        ))}
      </SimpleGrid>
      <RefusalNotice error={error} />
      {isReady && data && (
        <Stack gap={4} p={4} mb={2} bg="bg.subtle" rounded="l3" aria-live="polite" aria-busy={isPlaceholderData}>
          {data.problem && <Notice status="warning">这样的申请无法提交：{data.problem}</Notice>}
          <Trail label="试运行结果" steps={data.nodes} />
          {data.copyNames.length > 0 && <Text color="fg.muted">通过后抄送：{data.copyNames.join('、')}</Text>}
        </Stack>
      )}
    </Modal>
  );
}
