import type { ReactNode } from 'react';
import { callApplication } from '@/domain/calls/application';
import { AnswerFacts } from '@/ui/answers/answer-facts';
import { Facts, type Section } from '@/ui/record/facts';

type Part = Section<typeof callApplication>;

export const ORGANISATION: Part = {
  of: callApplication,
  title: '机构',
  names: ['displayName', 'creditCode', 'legalForm', 'regionName', 'introduction'],
};
export const CONTACTS: Part = {
  of: callApplication,
  title: '联系方式',
  names: ['principalName', 'mobilePhone', 'contactName', 'contactMobilePhone', 'contactEmailAddress'],
};
export const PROJECT: Part = {
  of: callApplication,
  title: '项目',
  names: ['projectName', 'applyMoney', 'startDate', 'endDate', 'background', 'goal', 'targetGroup'],
};

export const ApplicationFacts = (): ReactNode => (
  <>
    <Facts {...PROJECT} />
    <AnswerFacts of={callApplication} />
    <Facts {...ORGANISATION} />
    <Facts {...CONTACTS} />
  </>
);
