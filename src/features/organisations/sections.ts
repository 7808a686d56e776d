import { profileFields } from '@/domain/identity/organization-unit';

type Name = keyof typeof profileFields;

/** The parts of a profile, which the application, the organisation's page and their forms share. */
export const REGISTRATION = {
  title: '登记信息',
  names: [
    'displayName',
    'creditCode',
    'legalForm',
    'registrationAuthority',
    'licenseExpiryDate',
    'serviceFieldId',
    'introduction',
  ] satisfies Name[],
};
export const CONTACTS = {
  title: '联系方式',
  names: [
    'principalName',
    'mobilePhone',
    'emailAddress',
    'contactName',
    'contactMobilePhone',
    'contactEmailAddress',
    'regionName',
    'address',
  ] satisfies Name[],
};
export const BANK = { title: '收款账户', names: ['payeeName', 'payeeBankName', 'payeeBankAccount'] satisfies Name[] };
export const PROFILE = [REGISTRATION, CONTACTS, BANK];
