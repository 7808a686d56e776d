import { customForm, formAnswer } from '@/domain/forms/custom-form';
import { permissionTo } from '@/domain/identity/permissions';
import type { Feature } from '@/ui/feature';
import { answerPaths, formPaths, RESULTS_PATH } from './paths';

const [designer, lists, filling] = [() => import('./designer'), () => import('./lists'), () => import('./filling')];
const { permission } = formAnswer;

export const forms: Feature = {
  screens: [
    {
      path: formPaths.list,
      title: '表单设计',
      permission: customForm.permission,
      load: async () => (await lists()).FormList,
    },
    {
      path: formPaths.edit,
      title: '设计表单',
      shows: customForm,
      parent: formPaths.list,
      permission: customForm.permission,
      load: async () => (await designer()).DesignPage,
    },
    {
      path: '/partnerInvite/customForm',
      title: '加入申请表',
      permission: 'Pages.PartnerCustomForm',
      load: async () => (await designer()).ApplicationFormPage,
    },
    {
      path: '/project/customForm',
      title: '项目表单',
      permission: 'Pages.ProjectCustomForm',
      load: async () => (await designer()).ProjectFormPage,
    },
    { path: answerPaths.list, title: '表单填写', permission, load: async () => (await filling()).FillableList },
    {
      path: answerPaths.create,
      title: '填写表单',
      parent: answerPaths.list,
      permission: permissionTo('Create', formAnswer),
      load: async () => (await filling()).FillPage,
    },
    {
      path: answerPaths.edit,
      title: '修改答卷',
      parent: answerPaths.list,
      permission: permissionTo('Edit', formAnswer),
      load: async () => (await filling()).AnswerForm,
    },
    {
      path: answerPaths.detail,
      title: '答卷',
      shows: formAnswer,
      parent: answerPaths.list,
      permission,
      load: async () => (await filling()).AnswerPage,
    },
    { path: RESULTS_PATH, title: '填写结果', parent: answerPaths.list, load: async () => (await lists()).Results },
  ],
};
