import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { AttachmentInfo } from '@/domain/files/attachments';
import type { Answers } from '@/domain/forms/answers';
import { fieldFor, type Question, type QuestionType } from '@/domain/forms/question';
import type { Declaration } from '@/domain/records/declaration';
import { formatField } from '@/domain/records/format-field';
import { AttachmentList } from '../controls/attachments';
import { PlainTable } from '../list/plain-table';
import { Panel } from '../page';
import { Fact, FactGrid, WasBefore } from '../record/facts';
import { RichText } from '../rich-text/rich-text';
import { useShown } from '../use-record';

function Answer({ asked, value, text = '' }: { asked: Question; value: unknown; text?: string }): ReactNode {
  if (asked.type === 'Files') return <AttachmentList files={value as AttachmentInfo[]} />;
  if (asked.type === 'RichText') return <RichText html={value as string} />;
  if (asked.type !== 'Lines') return text;
  const columns = (asked.columns ?? []).map((column) => ({
    label: column.label,
    alignEnd: column.type === 'Money' || column.type === 'Number',
    cell: ({ cells }: { cells: Record<string, unknown> }) => formatField(fieldFor(column), cells[column.key]),
  }));
  return (
    <PlainTable
      label={asked.label}
      columns={columns}
      items={(value as Record<string, unknown>[]).map((cells, id) => ({ id, cells }))}
    />
  );
}

const WIDE: QuestionType[] = ['LongText', 'Files', 'RichText', 'Lines'];

/** A record's answers, under the questions as they were asked. */
export function AnswerFacts({ of: record }: { of: Declaration }): ReactNode {
  const { dto, changes } = useShown(record);
  const answers = dto.answers as Answers | null;
  if (!answers) return null;
  const change = changes.find(({ field }) => field === 'answers');
  return (
    <Panel
      title={answers.formName}
      actions={
        <Text color="fg.muted" fontSize="xs" flexShrink={0}>
          第 {answers.formVersion} 版
        </Text>
      }
    >
      <FactGrid>
        {answers.fields?.map((asked) => (
          <Fact key={asked.key} label={asked.label} wide={WIDE.includes(asked.type)}>
            {answers.values[asked.key] !== undefined && (
              <Answer asked={asked} value={answers.values[asked.key]} text={answers.texts?.[asked.key]} />
            )}
          </Fact>
        ))}
      </FactGrid>
      {change && <WasBefore text={change.from} />}
    </Panel>
  );
}
