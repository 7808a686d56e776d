import type { PageDefinition } from '@/domain/identity/permissions';
import { BOTH, MANAGERS, OFFICERS, writtenBy } from '@/domain/pages/access';
import type { Pages } from '@/domain/pages/page';
import { formTypes } from './answers';
import { customForm, formAnswer } from './custom-form';
import { optionSources } from './question';

const FILLERS = [...MANAGERS, '伙伴'] as const;

export const formPages = {
  design: {
    name: customForm.permission,
    label: '表单设计',
    url: '/form/index',
    roles: OFFICERS,
    actions: writtenBy(OFFICERS),
    names: ['Design forms', 'Diseñar formularios', 'フォーム設計'],
  },
  applicationForm: {
    name: 'Pages.PartnerCustomForm',
    label: '加入申请表',
    url: '/partnerInvite/customForm',
    roles: OFFICERS,
    names: ['Application form', 'Formulario de ingreso', '加入申請書'],
  },
  fill: {
    name: formAnswer.permission,
    label: '表单填写',
    url: '/form/fill',
    scopes: BOTH,
    roles: FILLERS,
    actions: { Create: FILLERS, Edit: [...OFFICERS, '伙伴'], Delete: OFFICERS, Export: OFFICERS },
    names: ['Fill in a form', 'Rellenar formularios', 'フォーム入力'],
  },
} satisfies Pages;

/** It stands in the projects' menu. */
export const projectFormPage = {
  name: 'Pages.ProjectCustomForm',
  label: '项目表单',
  url: '/project/customForm',
  roles: OFFICERS,
  names: ['Project forms', 'Formularios de proyecto', '事業フォーム'],
} satisfies PageDefinition;

export const formMenu: PageDefinition = {
  name: 'Pages.Forms',
  label: '表单',
  icon: 'file',
  scopes: BOTH,
  names: ['Forms', 'Formularios', 'フォーム'],
  children: Object.values(formPages),
  tabs: 'all',
};

export const formEnums = { CustomFieldSource: optionSources, CustomFormType: formTypes };
