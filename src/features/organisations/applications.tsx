import type { ReactNode } from 'react';
import { partnerApplication } from '@/domain/organisations/application';
import { AnswerFacts } from '@/ui/answers/answer-facts';
import { AnswersSection } from '@/ui/answers/answers-section';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { useShown } from '@/ui/use-record';
import { PROFILE } from './sections';

export function List(): ReactNode {
  return (
    <ListPage
      record={partnerApplication}
      description="受邀机构通过邀请链接提交的申请。通过后，对方即可登录。"
      columns={['displayName', 'auditPhase', 'legalForm', 'regionName', 'contactName', 'creationTime']}
      moreColumns={['code', 'creditCode', 'principalName', 'contactMobilePhone']}
      filters={['legalForm', 'regionName', 'contactName']}
    />
  );
}

export const ApplicationInputs = (): ReactNode =>
  PROFILE.map((section) => <Inputs key={section.title} of={partnerApplication} {...section} />);

const ChooseUnit = (): ReactNode =>
  !useFormState().dto?.organizationUnitId && (
    <Inputs of={partnerApplication} title="为哪家机构补办" names={['organizationUnitId']} />
  );

export function Form(): ReactNode {
  return (
    <FormPage record={partnerApplication}>
      <ChooseUnit />
      <ApplicationInputs />
      <AnswersSection />
      <Inputs of={partnerApplication} title="其他" names={['remark']} />
    </FormPage>
  );
}

export function RecordFacts(): ReactNode {
  const { dto } = useShown(partnerApplication);
  return (
    <>
      {PROFILE.map((section) => (
        <Facts key={section.title} of={partnerApplication} {...section} />
      ))}
      <AnswerFacts of={partnerApplication} />
      {dto.remark && <Facts of={partnerApplication} title="其他" names={['remark']} />}
    </>
  );
}
