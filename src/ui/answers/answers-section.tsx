import { SimpleGrid, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { answerErrors, type Answers, type BlankForm } from '@/domain/forms/answers';
import { useFormState } from '../form/use-record-form';
import { Panel } from '../page';
import { QuestionInput } from './question-input';

/** Where filling in a form starts. Earlier answers to the same form carry over to the questions that it still asks. */
export function startAnswers({ formId, formName, formVersion, fields }: BlankForm, earlier?: Answers | null): Answers {
  const stillFits = (key: string): boolean =>
    earlier?.formId === formId &&
    earlier.fields?.find((old) => old.key === key)?.type === fields.find((asked) => asked.key === key)?.type;
  const values = Object.fromEntries(Object.entries(earlier?.values ?? {}).filter(([key]) => stillFits(key)));
  return { formId, formName, formVersion, fields, values };
}

interface QuestionsProps {
  answers: Answers;
  onAnswer: (key: string, value: unknown) => void;
  showsErrors: boolean;
  disabled?: boolean;
  /** The other questions show their answers, which cannot change. */
  filesOnly?: boolean;
}

export function Questions({ answers, onAnswer, showsErrors, disabled, filesOnly }: QuestionsProps): ReactNode {
  const errors = showsErrors ? answerErrors(answers, 'final') : [];
  return (
    <SimpleGrid columns={{ base: 1, sm: 2 }} columnGap={6} rowGap={4}>
      {answers.fields?.map((asked) => (
        <QuestionInput
          key={asked.key}
          asked={asked}
          value={answers.values[asked.key]}
          disabled={disabled === true || (filesOnly && asked.type !== 'Files')}
          error={errors.find(({ field }) => field === asked.key)?.message}
          onChange={(value) => onAnswer(asked.key, value)}
        />
      ))}
    </SimpleGrid>
  );
}

/** A form's section for the record's `answers`. They carry their questions: a new record gets them from `startAnswers`. */
export function AnswersSection({
  description,
  filesOnly,
}: {
  description?: string | null;
  filesOnly?: boolean;
}): ReactNode {
  const { form, isAmending } = useFormState();
  const {
    field: { value, onChange, ref },
    fieldState,
  } = useController({ control: form.control, name: 'answers' });
  const answers = value as Answers | null;
  if (!answers) return null;
  // From the form as it is now, since an upload may finish long after it began.
  function answer(key: string, given: unknown): void {
    const latest = form.getValues('answers') as Answers;
    onChange({ ...latest, values: { ...latest.values, [key]: given } });
  }
  return (
    <Panel title={answers.formName}>
      <div ref={ref} tabIndex={-1}>
        {description && (
          <Text color="fg.muted" whiteSpace="pre-line" mb={4}>
            {description}
          </Text>
        )}
        <Questions
          answers={answers}
          onAnswer={answer}
          showsErrors={fieldState.error !== undefined}
          disabled={isAmending}
          filesOnly={filesOnly}
        />
      </div>
    </Panel>
  );
}
