import { customForm, formAnswer } from '@/domain/forms/custom-form';
import { formPages, projectFormPage } from '@/domain/forms/pages';
import { below, feature, UNGUARDED } from '@/ui/define-feature';
import { answerPaths, formPaths, RESULTS_PATH } from './paths';

const [designer, lists, filling] = [() => import('./designer'), () => import('./lists'), () => import('./filling')];
const { design, fill } = formPages;

export const forms = feature(
  { ...formPages, projectForm: projectFormPage },
  {
    design: async () => (await lists()).FormList,
    applicationForm: async () => (await designer()).ApplicationFormPage,
    projectForm: async () => (await designer()).ProjectFormPage,
    fill: async () => (await filling()).FillableList,
  },
  {
    screens: [
      below(design, formPaths.edit, '设计表单', async () => (await designer()).DesignPage, { shows: customForm }),
      below(fill, answerPaths.create, '填写表单', async () => (await filling()).FillPage, { action: 'Create' }),
      below(fill, answerPaths.edit, '修改答卷', async () => (await filling()).AnswerForm, { action: 'Edit' }),
      below(fill, answerPaths.detail, '答卷', async () => (await filling()).AnswerPage, { shows: formAnswer }),
      below(fill, RESULTS_PATH, '填写结果', async () => (await lists()).Results, UNGUARDED),
    ],
  },
);
