import { customForm, formAnswer } from '@/domain/forms/custom-form';
import '../identity/tables';
import { recordTable } from '../records/record-table';

export const customForms = recordTable(customForm);
export const formAnswers = recordTable(formAnswer);
