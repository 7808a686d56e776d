import { Box, Flex, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { ONCE, query } from '@/api/queries';
import type { BlankForm } from '@/domain/forms/answers';
import { customForm, formAnswer, formCalls } from '@/domain/forms/custom-form';
import { AnswerFacts } from '@/ui/answers/answer-facts';
import { AnswersSection, startAnswers } from '@/ui/answers/answers-section';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { LinkButton, Page, Panel } from '@/ui/page';
import { RecordPage } from '@/ui/record/record-page';
import { Empty, Loaded } from '@/ui/states';
import { readId } from '@/ui/use-record';
import { useMay, useViewer } from '@/ui/viewer';
import { answerPaths, fillPath, RESULTS_PATH } from './paths';

export function FillableList(): ReactNode {
  const may = useMay(formAnswer);
  return (
    <Page narrow>
      <Panel p={0} overflow="hidden">
        <Loaded query={useQuery(query(formCalls.getFillable, {}))}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty title="现在没有需要填写的表单" />
            ) : (
              <ul>
                {items.map(({ formId, formName, description }) => (
                  <Flex
                    as="li"
                    key={formId}
                    align="center"
                    gap={3}
                    wrap="wrap"
                    p={4}
                    borderBottomWidth={1}
                    borderColor="border.muted"
                  >
                    <Box flex="1 1 280px" minW={0}>
                      <Text fontWeight="medium">{formName}</Text>
                      <Text color="fg.muted" lineClamp={2}>
                        {description}
                      </Text>
                    </Box>
                    <LinkButton quiet to={pathTo(RESULTS_PATH, formId)} aria-label={`${formName}的填写结果`}>
                      填写结果
                    </LinkButton>
                    {may('Create') && (
                      <LinkButton to={fillPath(formId)} aria-label={`填写${formName}`}>
                        填写
                      </LinkButton>
                    )}
                  </Flex>
                ))}
              </ul>
            )
          }
        </Loaded>
      </Panel>
    </Page>
  );
}

export function AnswerForm({ form }: { form?: BlankForm }): ReactNode {
  const { user, organizationUnit } = useViewer();
  const preset = form && {
    title: organizationUnit.organizationType === 'Partner' ? organizationUnit.displayName : user.fullName,
    answers: startAnswers(form),
  };
  return (
    <FormPage
      record={formAnswer}
      paths={answerPaths}
      preset={preset}
      draftKey={form && `${form.formId}:${form.formVersion}`}
    >
      <AnswersSection description={form?.description} />
      <Panel>
        <Inputs of={formAnswer} names={['title']} />
      </Panel>
    </FormPage>
  );
}

export function FillPage(): ReactNode {
  const id = String(readId(customForm, useParams().formId));
  const blank = useQuery({ ...query(formCalls.getBlank, { id }, { quiet: true }), ...ONCE });
  return blank.data ? (
    <AnswerForm form={blank.data} />
  ) : (
    <Page narrow>
      <Loaded query={blank}>{() => null}</Loaded>
    </Page>
  );
}

export const AnswerPage = (): ReactNode => (
  <RecordPage record={formAnswer} paths={answerPaths}>
    <AnswerFacts of={formAnswer} />
  </RecordPage>
);
